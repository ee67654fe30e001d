export async function loadFonts(): Promise<void> {}
