import { sheetLoader } from "~/http/console";
import { consoleScreen } from "~/ui/console/frame";
import { SheetPage } from "~/ui/console/sheet";

export const handle = consoleScreen("Record");
export const loader = sheetLoader("record");
export default SheetPage;
