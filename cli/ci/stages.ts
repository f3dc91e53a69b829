import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";
import type { StackDescription } from "../../core/contract/stack-description";
import { inDependencyOrder } from "../../client/app/order";
import { synthesizeApp } from "../../client/app/synthesize";
import type { AppStack } from "../../client/app/synthesized";
import { printJson, printResult, table } from "../../client/process/terminal";
import type { Format } from "../lib/options";
import { setGitHubOutput } from "./runner";

/** A stack, and the environment of the CI service that holds its secrets and its approval. */
export interface Stage {
  readonly stack: string;
  readonly environment: string;
}

/** A name that is valid for a job, environment, artifact and file on both services, and is one word in a shell. */
const PLAIN_NAME = /^[A-Za-z0-9][\w.-]{0,99}$/;

/** The environment with the read-only secrets. The GitHub workflow builds the same name. */
export function reviewEnvironment({ environment }: Stage): string {
  return `${environment}-review`;
}

/**
 * The ending of the names of an environment's secrets, such as `__PROD`, where GitHub gives no environments. GitHub
 * ignores the case of both kinds of name.
 */
function secretSuffix(environment: string): string {
  return `__${environment.replace(/\W/g, "_").toUpperCase()}`;
}

export async function loadStages(): Promise<Stage[]> {
  return stagesOf(await synthesizeApp());
}

/** The stacks in the order of the code, but each after those that it depends on. */
export function stagesOf(stacks: readonly AppStack[]): Stage[] {
  if (stacks.length === 0) throw new UserError("the app has no DevSpace stack; add a TenantStack to it");
  const declared = stacks.toSorted((a, b) => a.description.position - b.description.position);
  const descriptions = inDependencyOrder(declared).map(({ description }) => description);
  const stages = descriptions.map((stack) => stageOf(stack, descriptions));
  checkNames(stages);
  return stages;
}

/** A stack's environment has its own name, or for a workload stack the name of the stack that declares its cluster. */
export function stageOf({ name, tenant, cluster }: StackDescription, all: readonly StackDescription[]): Stage {
  const declaresCluster = (other: StackDescription): boolean =>
    other.tenant === tenant &&
    other.cluster === undefined &&
    other.objects.some((object) => object.kind === "Kubernetes" && object.name === cluster);
  return { stack: name, environment: all.find(declaresCluster)?.name ?? name };
}

function checkNames(stages: readonly Stage[]): void {
  const remedy = "rename the stack, after you set state.key to its current key so that it keeps its state";
  const odd = stages.find(({ stack }) => !PLAIN_NAME.test(stack));
  if (odd) {
    const allowed = 'up to 100 letters, digits, "-", "_" and ".", and starts with a letter or digit';
    throw new UserError(`CI cannot name a job after the stack ${quote(odd.stack)}: a name has ${allowed}; ${remedy}`);
  }
  const users = new Map<string, string>();
  for (const stage of stages.filter(({ stack, environment }) => stack === environment)) {
    for (const environment of [stage.environment, reviewEnvironment(stage)]) {
      const other = users.get(secretSuffix(environment));
      if (other !== undefined) {
        const both = `the stacks ${quote(other)} and ${quote(stage.stack)}`;
        throw new UserError(`${both} would share the secrets of the environment ${quote(environment)}; ${remedy}`);
      }
      users.set(secretSuffix(environment), stage.stack);
    }
  }
}

export async function listStacks(format: Format): Promise<void> {
  const stages = await loadStages();
  const matrix = stages.map((stage) => ({ ...stage, suffix: secretSuffix(stage.environment) }));
  setGitHubOutput("stacks", JSON.stringify(matrix));
  if (format === "json") printJson(stages);
  else {
    const rows = stages.map((stage) => [stage.stack, stage.environment, reviewEnvironment(stage)]);
    printResult(table([["STACK", "DEPLOYS IN", "IS REVIEWED IN"], ...rows]));
  }
}
