export const placeInChat = (messageId: number) =>
  `/chatbot?around=${messageId}#message-${messageId}` as const;
