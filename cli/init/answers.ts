import { UserError } from "../../core/basics/user-error";
import { listOf, quote } from "../../core/basics/wording";
import { BUCKET_RULE, TENANT_RULE } from "../../core/contract/stack-settings";
import type { TextRule } from "../../core/platform/schema/facts";
import { ask, hasTerminal } from "../../client/process/question";
import { printProgress } from "../../client/process/terminal";
import { CI_SERVICES, type CiService } from "./services";

/** The settings of a new project. Each has a flag of the same name. */
export interface Answers {
  readonly tenant: string;
  readonly bucket: string;
  readonly ci: CiService;
}

interface Question {
  readonly flag: keyof Answers;
  readonly prompt: string;
  readonly rule: TextRule;
  /** The answer when there is no terminal, or the line is left empty. */
  readonly fallback?: string;
}

const QUESTIONS: readonly Question[] = [
  { flag: "tenant", prompt: "Tenant of the stack dev (with no account yet, tenant-demo will do)", rule: TENANT_RULE },
  { flag: "bucket", prompt: "S3 bucket for the state (with no account yet, any name will do)", rule: BUCKET_RULE },
  {
    flag: "ci",
    prompt: `CI on ${listOf(CI_SERVICES, "or")} [github]`,
    rule: {
      forbidden: new RegExp(`^(?!(${CI_SERVICES.join("|")})$)`),
      problem: `is not a CI service; use ${listOf(CI_SERVICES, "or")}`,
    },
    fallback: "github",
  },
];

/** Checks the answers that flags gave, and asks for the others if there is a terminal. */
export async function completeAnswers(given: Partial<Answers>): Promise<Answers> {
  for (const question of QUESTIONS) {
    const answer = given[question.flag];
    const problem = answer === undefined ? undefined : problemOf(question, answer);
    if (problem) throw new UserError(`--${question.flag} ${problem}`);
  }
  const open = QUESTIONS.filter(({ flag }) => given[flag] === undefined);
  const rest = hasTerminal() ? await answersTo(open) : fallbacksOf(open);
  return { ...given, ...rest } as Answers;
}

function problemOf({ rule }: Question, answer: string): string | undefined {
  if (answer === "") return '"" is empty; give it a value';
  return rule.forbidden.test(answer) ? `${quote(answer)} ${rule.problem}` : undefined;
}

function fallbacksOf(questions: readonly Question[]): Record<string, string | undefined> {
  const missing = questions.filter(({ fallback }) => fallback === undefined).map(({ flag }) => `--${flag}`);
  if (missing.length > 0) {
    const example = "init --tenant tenant-acme --bucket acme-state";
    throw new UserError(`there is no terminal to ask in; pass ${listOf(missing, "and")}, as in: ${example}`);
  }
  return Object.fromEntries(questions.map(({ flag, fallback }) => [flag, fallback]));
}

async function answersTo(questions: readonly Question[]): Promise<Record<string, string>> {
  const answers: Record<string, string> = {};
  for (const question of questions) answers[question.flag] = await answerTo(question);
  return answers;
}

/** Asks until the answer is valid. */
async function answerTo(question: Question): Promise<string> {
  for (;;) {
    const answer = (await ask(`${question.prompt}:`)) || question.fallback;
    if (answer === undefined) {
      throw new UserError(`no ${question.flag} was given, so nothing was written; answer, or pass --${question.flag}`);
    }
    const problem = problemOf(question, answer);
    if (!problem) return answer;
    printProgress(problem);
  }
}
