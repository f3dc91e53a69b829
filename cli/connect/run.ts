import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { loadStack } from "../../client/app/synthesize";
import { UserError } from "../../core/basics/user-error";
import { clientCommand } from "../../core/platform/access/clients";
import type { Login } from "../../core/platform/outputs/binding";
import { runClient } from "../lib/connect/client";
import { withWays } from "../lib/connect/route";
import { readTargets } from "../lib/connect/targets";

export interface ConnectFlags extends Login {
  readonly via?: string;
}

/** Resolves to the command's exit code. */
export async function connect(
  name: string,
  keys: readonly string[],
  command: readonly string[],
  { via, ...login }: ConnectFlags,
): Promise<number> {
  if (keys.length === 0 || command[0] === "")
    throw new UserError("name the services and then the command, as in: connect dev Postgres/app-db -- npm test");
  const { description: stack } = await loadStack(name);
  const kubectl = new Kubectl(tenantAccess(stack));
  const targets = await readTargets(kubectl, stack, keys, login);
  if (command.length === 0 && (targets.length > 1 || !targets.every(({ kind }) => kind.client?.command)))
    throw new UserError(`there is no one client for ${keys.join(" and ")}; name a command after --`);

  return withWays({ kubectl, stack, via }, targets, (ways) =>
    runClient(command.length > 0 ? command : ways.flatMap(clientCommand), ways),
  );
}
