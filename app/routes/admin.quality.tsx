import { sheetLoader } from "~/http/console";
import { consoleScreen } from "~/ui/console/frame";
import { SheetPage } from "~/ui/console/sheet";

export const handle = consoleScreen("Quality");
export const loader = sheetLoader("quality");
export default SheetPage;
