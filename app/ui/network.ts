export const NETWORK_ERROR = "Network error. Please check your connection and try again.";
