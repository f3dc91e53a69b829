export function isRevisionNumber(text: string): boolean {
  return /^[1-9]\d{0,8}$/.test(text);
}
