/** The `code` of an error that only says that more urgent work came first. The job is tried again as after any. */
export const GAVE_WAY = "gave_way";
