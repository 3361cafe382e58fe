/** The text box's form, or an empty one where there is no text box. */
export const CHAT_FORM = "chat-form";

/**
 * For a button in the thread. Without script it reloads the page, so it takes the half-typed text along.
 * This encoding leaves a chosen photo's bytes behind. One shared form also keeps fifty messages light.
 */
export const WITH_TYPED_TEXT = { form: CHAT_FORM, formEncType: "application/x-www-form-urlencoded" };
