import { UserError } from "../../platform/user-error";

interface KnownFailure {
  readonly cause: string;
  readonly symptom: RegExp;
  readonly remedy: (stack: string) => string;
}

/** What kubelogin prints when it needs a person. */
export const LOGIN_PROMPT = /Please visit the following URL|Please enter the following code/;

const KNOWN_FAILURES: readonly KnownFailure[] = [
  {
    cause: "you are not signed in",
    symptom: LOGIN_PROMPT,
    remedy: (stack) => `run \`cdktf-devspace login ${stack}\``,
  },
  {
    cause: "the kubelogin plugin is missing",
    symptom: /unknown command "oidc-login"/,
    remedy: () => "install int128/kubelogin as kubectl-oidc_login (Azure's kubelogin is another tool)",
  },
];

/** A failed call of kubectl, with the cause and remedy where they are known. */
export class ClusterError extends UserError {
  constructor(
    /** What kubectl printed. */
    readonly output: string,
    stack: string,
  ) {
    const known = KNOWN_FAILURES.find(({ symptom }) => symptom.test(output));
    const lastLine = output.trim().split("\n").at(-1) ?? "";
    super(
      known
        ? `${known.cause}; ${known.remedy(stack)}`
        : `the API call failed: ${lastLine}\nRun \`cdktf-devspace doctor ${stack}\` for the cause.`,
    );
  }
}
