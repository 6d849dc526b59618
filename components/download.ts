export function download(file: Blob, name: string): void {
  // The address lasts as long as the page: a large file may still be on its way to the disk.
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name }).click();
}
