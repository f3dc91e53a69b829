import { Composer, type CST, type Document, type ErrorCode, Lexer, Parser } from "yaml";
import { MAX_DEPTH, MAX_DOCUMENT_TOKENS, TOO_DEEP, TOO_MANY_TOKENS } from "./limits";
import type { Source } from "./source";

const QUOTE_IT = "if this is text, put it in quotes";
const CHECK_INDENT = "check the indentation, and put a value that holds `: ` in quotes";

// The parser's own messages quote the source, which may be a password.
const REASONS: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: `an anchor or alias has no valid name; ${QUOTE_IT}`,
  BAD_DIRECTIVE: `a line that starts with % is not a valid directive; ${QUOTE_IT}`,
  BAD_DQ_ESCAPE: "a backslash in double quotes starts no valid escape; double it, or use single quotes",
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

/** The syntax tree of each YAML document, with every scalar still as text. */
export function* syntaxTrees(source: Source): Generator<Document.Parsed> {
  // The library compares every key with every other; `ValueReader` finds duplicates in linear time.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false, resolveKnownTags: false });
  for (const document of composer.compose(limitedTokens(source))) {
    const [error] = document.errors;
    if (error) throw source.errorAt(error.pos[0], `invalid YAML: ${REASONS[error.code] ?? UNEXPECTED}`);
    yield document;
  }
}

/** Feeds the parser by hand, so that a limit stops it before the rest of the file is parsed. */
function* limitedTokens(source: Source): Generator<CST.Token> {
  const control = source.text.search(/[^\P{Cc}\t\n\r\u0085]/u);
  if (control >= 0) throw source.errorAt(control, "has a control character; remove it, or escape it in double quotes");
  const parser = new Parser();
  let count = 0;
  // The lexer does not take a carriage return alone for a line break, as YAML does.
  for (const lexeme of new Lexer().lex(source.text.replace(/\r(?!\n)/g, "\n"))) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw source.errorAt(token.offset, `invalid YAML: ${UNEXPECTED}`);
      count = 0;
      yield token;
    }
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > MAX_DEPTH + 2) throw source.errorAt(parser.offset, TOO_DEEP);
    if (++count > MAX_DOCUMENT_TOKENS) throw source.errorAt(parser.offset, TOO_MANY_TOKENS);
  }
  yield* parser.end();
}
