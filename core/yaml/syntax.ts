import { Composer, type CST, type Document, type ErrorCode, Lexer, Parser, visit, type YAMLError } from "yaml";
import { lexLeniently } from "./lenient-lexer";
import {
  MAX_DEPTH,
  MAX_DOCUMENT_TOKENS,
  MAX_DOCUMENTS,
  SourceError,
  TOO_DEEP,
  TOO_MANY_DOCUMENTS,
  TOO_MANY_TOKENS,
} from "./limits";
import type { Source } from "./source";

const QUOTE_IT = "if this is text, put it in quotes";
const CHECK_INDENT = "check the indentation, and put a value that holds `: ` in quotes";

// The parser's own messages quote the source, which may be a password.
const REASONS: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: `an anchor or alias has no valid name; ${QUOTE_IT}`,
  BAD_DIRECTIVE: `a line that starts with % is not a valid directive; ${QUOTE_IT}`,
  BAD_DQ_ESCAPE: "a backslash in double quotes is not a valid escape; double it, or use single quotes",
  BAD_INDENT: "the indentation does not match the lines above, or a bracket is not closed",
  BAD_SCALAR_START: `a value starts with a reserved character; ${QUOTE_IT}`,
  BLOCK_AS_IMPLICIT_KEY: `a map starts inside a value; ${CHECK_INDENT}`,
  BLOCK_IN_FLOW: "an indented map or list is inside brackets; check for a missing comma or bracket",
  KEY_OVER_1024_CHARS: "a key is longer than 1024 characters; shorten it",
  MISSING_CHAR: "a closing quote, bracket, comma, colon or space is missing",
  MULTILINE_IMPLICIT_KEY: `a key runs over several lines, so a colon may be missing; ${CHECK_INDENT}`,
  TAB_AS_INDENT: "a tab is used to indent; use spaces",
  TAG_RESOLVE_FAILED: `a value starts with a tag that is not valid; ${QUOTE_IT}`,
};

const UNEXPECTED = `something is out of place; check the indentation and brackets, or ${QUOTE_IT}`;

/** Common leftovers of copy and paste on a line that does not parse, each with its remedy. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/^```/, "the line is a Markdown fence; remove it"],
  [/^\s*\/\//, "// is not a comment in YAML or JSON; use # in YAML, or remove the line"],
  [/\u00a0/, "the line has a no-break space; replace it with an ordinary one"],
];

class InvalidSyntax extends SourceError {
  constructor(source: Source, offset: number, reason = UNEXPECTED) {
    const line = source.lineAt(offset);
    const text = source.text.split(/\r\n?|\n/, line).at(-1) ?? "";
    const cause = PASTED.find(([pattern]) => pattern.test(text))?.[1];
    super(source.file, line, `invalid YAML: ${cause ?? reason}`);
  }
}

/**
 * Calls `read` with the syntax tree of each document, with every scalar still as text. `read` may be called twice:
 * strict parsing gives better errors, but Kubernetes accepts some YAML that only lenient parsing reads.
 */
export function withSyntaxTrees<T>(source: Source, read: (trees: Iterable<Document.Parsed>) => T): T {
  const control = source.text.search(/[^\P{Cc}\t\n\r\u0085]/u);
  if (control >= 0) throw source.errorAt(control, "has a control character; remove it, or escape it in double quotes");
  try {
    return read(syntaxTrees(source, true));
  } catch (strictError) {
    if (!(strictError instanceof InvalidSyntax)) throw strictError;
    try {
      return read(syntaxTrees(source, false));
    } catch (error) {
      throw error instanceof InvalidSyntax ? strictError : error;
    }
  }
}

function* syntaxTrees(source: Source, strict: boolean): Generator<Document.Parsed> {
  // The library compares every key with every other; `ValueReader` finds duplicates in linear time.
  const options = { schema: "failsafe", uniqueKeys: false, merge: false, resolveKnownTags: false, strict };
  // The lexer does not take a carriage return alone for a line break, as YAML does.
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  const tokens = limitedTokens(source, strict ? new Lexer().lex(text) : lexLeniently(text));
  // `true` forces a document, so that an error before the first document is still reported.
  const documents = new Composer(options).compose(tokens, true, source.text.length);
  for (let count = 1; ; count++) {
    const next = withoutStackTraces(() => documents.next());
    if (next.done) return;
    const [error] = next.value.errors;
    if (error) throw new InvalidSyntax(source, startOfFault(next.value, error), REASONS[error.code]);
    if (count > MAX_DOCUMENTS) throw source.errorAt(next.value.range[0], TOO_MANY_DOCUMENTS);
    yield next.value;
  }
}

/**
 * Runs `work` without stack traces. The library makes an Error per fault, so a large non-YAML file would fill memory.
 */
function withoutStackTraces<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Where to report a syntax error. For an unclosed quote that is the opening quote, not the end of the text. */
function startOfFault(document: Document.Parsed, { code, pos: [offset] }: YAMLError): number {
  let start = offset;
  if (code !== "MISSING_CHAR") return start;
  visit(document, {
    Scalar(_key, { type, range }) {
      if (type?.startsWith("QUOTE") && range?.[1] === offset) start = range[0];
    },
  });
  return start;
}

/** Feeds the parser by hand, so that a limit stops it before the rest of the file is parsed. */
function* limitedTokens(source: Source, lexemes: Iterable<string>): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of lexemes) {
    for (const token of parser.next(lexeme)) {
      count = 0;
      yield token;
      // Stop here. The composer reports this error, after any earlier error that caused it.
      if (token.type === "error") return;
    }
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > MAX_DEPTH + 2) throw source.errorAt(parser.offset, TOO_DEEP);
    if (++count > MAX_DOCUMENT_TOKENS) throw source.errorAt(parser.offset, TOO_MANY_TOKENS);
  }
  yield* parser.end();
}
