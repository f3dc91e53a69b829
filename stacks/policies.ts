import type { Policy, PolicyObject } from "../constructs";

// This team's house rules. Synth fails on each object that breaks one, unless the code exempts it with a reason.

const GIBIBYTE = 2 ** 30;

/** A service that holds data survives the loss of one pod. */
export const replicated: Policy = {
  id: "replicated",
  checkObject: (object) => (replicasOf(object) === 1 ? "has one replica; give it two or more" : undefined),
};

function replicasOf({ kind, spec }: PolicyObject): number | undefined {
  if (kind === "Kafka") return spec.kafka.replicas;
  return kind === "Postgres" || kind === "MariaDB" || kind === "Redis" ? spec.replicas : undefined;
}

export const nothingPublic: Policy = {
  id: "nothing-public",
  checkObject: ({ isPublic }) => (isPublic ? "can be reached from the internet" : undefined),
};

/** All the volumes of a stack fit in so many gibibytes. */
export function storageBudget(gibibytes: number): Policy {
  return {
    id: "storage-budget",
    checkStack: ({ size }) => {
      const needed = Math.ceil(size.storage / GIBIBYTE);
      return needed > gibibytes ? `needs ${needed}Gi of storage, and the budget is ${gibibytes}Gi` : undefined;
    },
  };
}
