import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { childOf } from "../../core/basics/values";
import type { OwnersQuery, OwnersResult } from "../../core/contract/owner-hooks";
import { privateDirectory } from "../process/private-directory";

// Terraform takes a second to reach a plan's check. `deploy` runs the same check in that time, and offers the result to
// the hook. The state is not locked yet, so the result counts only if no deploy has written the state since.

interface Offer {
  readonly version: string;
  readonly proposals: OwnersQuery["proposals"];
  readonly result: OwnersResult;
}

const DIRECTORY_VARIABLE = "DEVSPACE_HEAD_START";
const [OFFER_FILE, VERSION_FILE] = ["offer.json", "version"];

/** The command's side of the exchange. */
export class HeadStart {
  private readonly directory = privateDirectory();
  /** What the plan needs in its environment. */
  readonly env = { [DIRECTORY_VARIABLE]: this.directory };

  /** Offers the result of a check that began after `state` was read. */
  offer(state: unknown, proposals: Offer["proposals"], result: OwnersResult): void {
    const file = join(this.directory, OFFER_FILE);
    writeFileSync(`${file}.part`, JSON.stringify({ version: versionOf(state), proposals, result } satisfies Offer));
    renameSync(`${file}.part`, file);
  }

  /** Whether the plan, which must have ended, was made from this state. */
  wasPlannedFrom(state: unknown): boolean {
    const file = join(this.directory, VERSION_FILE);
    return existsSync(file) && readFileSync(file, "utf8") === versionOf(state);
  }
}

/** The hook's side: the offered result, if it is for the plan's state and for the same specs. */
export async function offeredResult(query: OwnersQuery, pulling: Promise<unknown>): Promise<OwnersResult | undefined> {
  const directory = process.env[DIRECTORY_VARIABLE];
  if (!directory) return undefined;
  const version = versionOf(await pulling);
  writeFileSync(join(directory, VERSION_FILE), version);
  const file = join(directory, OFFER_FILE);
  const offer = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Offer) : undefined;
  return offer?.version === version && offer.proposals === query.proposals ? offer.result : undefined;
}

function versionOf(state: unknown): string {
  return JSON.stringify([childOf(state, "lineage"), childOf(state, "serial")]);
}
