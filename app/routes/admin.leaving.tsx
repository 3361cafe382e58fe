import { sheetLoader } from "~/http/console";
import { consoleScreen } from "~/ui/console/frame";
import { SheetPage } from "~/ui/console/sheet";

export const handle = consoleScreen("Leaving");
export const loader = sheetLoader("leaving");
export default SheetPage;
