import { escapeBodyText } from "../../core/yaml/body-json";
import { Deferred } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import { interpolated } from "./text";

/** A value that Terraform computes. */
export abstract class Computed extends Deferred {
  static {
    mark(this, "Computed");
  }

  /** A template that gives the value's JSON. */
  abstract get template(): string;
  /** The expressions that it is computed from. */
  abstract get inputs(): readonly string[];
}

export class Expression extends Computed {
  static {
    mark(this, "Expression");
  }

  constructor(
    readonly code: string,
    readonly isSecret: boolean,
    /** Set where the expression is just a `Secret.variable`. */
    readonly variable?: string,
  ) {
    super();
  }

  get template(): string {
    return interpolated(`jsonencode(${this.code})`);
  }

  get inputs(): readonly string[] {
    return [this.code];
  }
}

/** A secret whose expression gives JSON already. */
export class EncodedSecret extends Expression {
  static {
    mark(this, "EncodedSecret");
  }

  constructor(code: string) {
    super(`sensitive(${code})`, true);
  }

  override get template(): string {
    return interpolated(this.code);
  }
}

/** A secret that is plain text in a file or a chart, and that the plan fetches from there. */
export class FetchedSecret extends EncodedSecret {
  static {
    mark(this, "FetchedSecret");
  }
}

/** An expression that may give text, in a place that takes a number or a boolean. */
export class Converted extends Expression {
  constructor(
    { code, isSecret }: Expression,
    private readonly conversion: "tonumber" | "tobool",
  ) {
    super(code, isSecret);
  }

  override get template(): string {
    return interpolated(`jsonencode(${this.conversion}(${this.code}))`);
  }
}

/** Text with expressions in it. The literal parts never enter an expression, so they stay byte for byte. */
export class Concatenation extends Computed {
  static {
    mark(this, "Concatenation");
  }

  readonly isSecret: boolean;

  constructor(readonly parts: readonly (string | Expression)[]) {
    super();
    this.isSecret = parts.some((part) => typeof part !== "string" && part.isSecret);
  }

  get template(): string {
    const unquoted = (code: string): string => `trimsuffix(trimprefix(jsonencode(tostring(${code})), "\\""), "\\"")`;
    const pieces = this.parts.map((part) =>
      typeof part === "string" ? escapeBodyText(part) : interpolated(unquoted(part.code)),
    );
    return `"${pieces.join("")}"`;
  }

  get inputs(): readonly string[] {
    return this.parts.flatMap((part) => (typeof part === "string" ? [] : [part.code]));
  }
}
