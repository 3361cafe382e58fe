import { sheetLoader } from "~/http/console";
import { consoleScreen } from "~/ui/console/frame";
import { SheetPage } from "~/ui/console/sheet";

export const handle = consoleScreen("Business");
export const loader = sheetLoader("business");
export default SheetPage;
