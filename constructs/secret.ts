import { type IResolvable, type IResolveContext, TerraformStack, Token } from "cdktf";
import { CA_VARIABLE, TOKEN_VARIABLE } from "../core/contract/stack-description";
import { UserError } from "../core/basics/user-error";
import { mark } from "../core/basics/mark";
import { declareSecret } from "./stack/secret-variables";
import { interpolated, isVariableName } from "./terraform/text";
import { printUncaughtMistakesPlainly } from "./plain-errors";

/** A value that only Terraform ever sees. Use it for any text, or inside text, and plans mask that field. */
export class Secret implements IResolvable {
  static {
    mark(this, "Secret");
  }

  /** Declares a sensitive variable of exactly this name in each stack that uses it. Set it as `TF_VAR_<name>`. */
  static variable(name: string): Secret {
    if (isVariableName(name) && name !== CA_VARIABLE && name !== TOKEN_VARIABLE) return new Secret(name, undefined);
    printUncaughtMistakesPlainly();
    // The name is not shown, since the likeliest mistake is to pass the password itself.
    throw new UserError(
      'Secret.variable takes the name of a Terraform variable, such as "pg_password": letters, digits and "_", and not a name that Terraform or the stack reserves',
    );
  }

  /** Marks what Terraform computes as secret, such as the result of a `random_password`. */
  static fromToken(token: string | IResolvable): Secret {
    if (Token.isUnresolved(token)) return new Secret(undefined, token);
    printUncaughtMistakesPlainly();
    throw new UserError(
      "Secret.fromToken was given plain text, which would be written to cdktf.out; use Secret.variable",
    );
  }

  readonly creationStack: string[] = [];

  private constructor(
    /** The variable's name, unless the secret is a token. */
    readonly variable: string | undefined,
    private readonly token: string | IResolvable | undefined,
  ) {}

  resolve(context: IResolveContext): unknown {
    if (this.variable === undefined) return this.token;
    declareSecret(TerraformStack.of(context.scope), this.variable);
    return context.suppressBraces ? `var.${this.variable}` : interpolated(`var.${this.variable}`);
  }

  toString(): string {
    return Token.asString(this);
  }
}
