/** A name in SQL. */
export function identifier(name: string): string {
  return `"${withoutNul(name).replaceAll('"', '""')}"`;
}

/** Text in SQL. The form with an E means the same whatever `standard_conforming_strings` is. */
export function literal(text: string): string {
  return `E'${withoutNul(text).replace(/['\\]/g, "$&$&")}'`;
}

/** psql would skip the rest of the line, and with it the closing quote. */
function withoutNul(text: string): string {
  if (text.includes("\0")) throw new Error("PostgreSQL cannot store text that has a NUL character");
  return text;
}
