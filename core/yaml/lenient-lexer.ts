import { CST, Lexer } from "yaml";

/** The lexemes that stand for no text. */
const MARKERS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

/**
 * The lexemes of YAML whose lines need no indentation inside quotes and brackets, as Kubernetes reads it. The library
 * has no such option, but asks for no indentation at the start of a text. So a new lexer starts at each such value.
 */
export function* lexLeniently(text: string): Generator<string> {
  let start: number | undefined = 0;
  while (start !== undefined) start = yield* lexToNextValue(text, start);
}

/** Lexes from `start` up to the next value that may run over several lines, and returns that value's offset. */
function* lexToNextValue(text: string, start: number): Generator<string, number | undefined> {
  let offset = start;
  let depth = 0;
  let previous = "";
  for (const lexeme of new Lexer().lex(text.slice(start))) {
    const isFirst = offset === start;
    if (isFirst && start > 0 && lexeme === CST.DOCUMENT) continue;
    const type = previous === CST.SCALAR ? undefined : CST.tokenType(lexeme);
    const end = MARKERS.includes(lexeme) ? offset : offset + lexeme.length;
    const opens = type === "flow-map-start" || type === "flow-seq-start";
    // The lexer ends a quoted value before a line that is indented too little. A key never ends its line.
    const mayGoOn = type?.endsWith("quoted-scalar") === true && /[\r\n]/.test(text.charAt(end));
    if (!isFirst && depth === 0 && (opens || mayGoOn)) return offset;
    if (opens) depth++;
    else if (depth > 0 && (type === "flow-map-end" || type === "flow-seq-end")) depth--;
    yield lexeme;
    [offset, previous] = [end, lexeme];
  }
  return undefined;
}
