// Decoding a mesh's textures, which is Pillow's work on the desktop.

import type { Decoded, Named, Needs } from "./records";

export async function decode({ name, contents }: Named, limits: Needs): Promise<Decoded> {
  const failed: Decoded = { kind: "Decoded", name, width: 0, pixels: new Uint8Array(), fault: "" };
  let bitmap: ImageBitmap | undefined;
  try {
    // Its numbers are wanted as they were saved: a normal map's are not colours.
    bitmap = await createImageBitmap(new Blob([contents as Uint8Array<ArrayBuffer>]), {
      colorSpaceConversion: "none",
      premultiplyAlpha: "none",
    });
    if (bitmap.width * bitmap.height > limits.most_pixels) return { ...failed, fault: "too large" };
    const scale = Math.min(1, limits.longest_side / Math.max(bitmap.width, bitmap.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.max(1, Math.round(bitmap.width * scale));
    canvas.height = Math.max(1, Math.round(bitmap.height * scale));
    const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    const { data, width } = pen.getImageData(0, 0, canvas.width, canvas.height);
    canvas.width = 0; // Safari counts a canvas against its limit until it is emptied.
    return { ...failed, width, pixels: new Uint8Array(data.buffer) };
  } catch {
    return { ...failed, fault: "damaged" };
  } finally {
    bitmap?.close();
  }
}
