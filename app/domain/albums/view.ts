import type { AlbumTheme, PictureState } from "~/platform/database/generated/enums";

export type Theme = Exclude<AlbumTheme, "single">;

export const THEME_NAMES: Record<Theme, string> = {
  our_story: "Our Story",
  romantic: "Romantic",
  casual: "Casual",
  adventure: "Adventure",
  formal: "Formal",
};

export const DESCRIPTION_LIMIT = 300;

export interface PictureView {
  id: number;
  state: PictureState;
  caption: string;
  mediaId?: string;
}

export interface AlbumView {
  id: string;
  title: string;
  single: boolean;
  /** In the user's zone. */
  day: string;
  pictures: PictureView[];
}

/** Whether the user can ask for an album, or for a picture, and what to tell them about it. */
export interface Offer {
  state: "open" | "coming-soon" | "locked" | "needs-plan" | "waiting" | "used-up";
  text: string;
}
