/** Expands a leading `~` in a path, as the Terraform provider does. */
export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => home);
}
