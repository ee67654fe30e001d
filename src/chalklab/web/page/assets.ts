// Where the site's files are. `web/site/index_html.py` lists them in the page.

/** A file's address, or "" where the page holds the file itself; its media type; its bytes. */
type Entry = [address: string, type: string, size: number];

const listed = document.getElementById("assets")?.textContent ?? "{}";
const entries = new Map(Object.entries(JSON.parse(listed) as Record<string, Entry>));
const blobUrls = new Map<string, string>();

/** The address of "gallery/NAME.webp", "fonts/NAME" or "licences.txt". It is "" for no such file. */
export function assetUrl(name: string): string {
  const entry = entries.get(name);
  if (!entry) return "";
  const address = entry[0] || blobUrls.get(name) || URL.createObjectURL(embedded(name, entry[1]));
  if (!entry[0]) blobUrls.set(name, address);
  return address;
}

export function assetSize(name: string): number {
  return entries.get(name)?.[2] ?? 0;
}

/** All of a file. `onBytes` hears the size of each piece as it comes. */
export async function download(name: string, onBytes: (count: number) => void): Promise<Blob> {
  const [address, type, size] = entries.get(name) as Entry;
  if (!address) {
    // Let the page paint between one large file and the next.
    await new Promise((resume) => setTimeout(resume));
    onBytes(size);
    return embedded(name, type);
  }
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: HTTP ${response.status}`);
  const pieces: BlobPart[] = [];
  const reader = response.body.getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    onBytes(piece.value.length);
  }
  const blob = new Blob(pieces, { type });
  if (blob.size !== size) throw new Error(`${address}: ${blob.size} B ≠ ${size} B`);
  return blob;
}

function embedded(name: string, type: string): Blob {
  const text = atob(document.getElementById(`asset:${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes], { type });
}
