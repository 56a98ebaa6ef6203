// Shrinks a program's image for the menu of programs.

import { create } from "../dom";

/** Returns a data URL of about 2 kB, or "" if the program has drawn nothing. */
export function captureThumbnail(image: HTMLCanvasElement): string {
  if (image.hidden) return "";
  const thumbnail = create("canvas", { width: 80, height: 50 });
  thumbnail.getContext("2d")?.drawImage(image, 0, 0, thumbnail.width, thumbnail.height);
  return thumbnail.toDataURL("image/jpeg", 0.8);
}
