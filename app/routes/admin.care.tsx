import { sheetLoader } from "~/http/console";
import { consoleScreen } from "~/ui/console/frame";
import { SheetPage } from "~/ui/console/sheet";

export const handle = consoleScreen("Care");
export const loader = sheetLoader("care");
export default SheetPage;
