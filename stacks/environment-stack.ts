import type { Construct } from "constructs";
import { BackupPlan, Kafka, Kubernetes, Postgres, TenantStack, VirtualMachine } from "../constructs";
import { type Environment, STATE } from "./environments";

/** What every environment holds. */
export class EnvironmentStack extends TenantStack {
  readonly database: Postgres;
  readonly cluster: Kubernetes;

  constructor(scope: Construct, id: string, environment: Environment) {
    const { tenant, protect, allowDestroy, policies, database, brokers, nodes, backupClass } = environment;
    super(scope, id, { tenant, protect, allowDestroy, policies, state: STATE });

    this.database = new Postgres(this, "app-db", {
      version: "v17",
      replicas: database.replicas,
      size: database.size,
      resourcesPreset: "c1.small",
      // With no password given, the platform generates one: `cdktf-devspace credentials` prints it.
      users: { appuser: {} },
      databases: { appdb: { roles: { admin: ["appuser"] } } },
    });

    if (backupClass !== undefined) {
      const plan = new BackupPlan(this, "nightly", { of: this.database, schedule: "0 3 * * *", backupClass });
      // Only the cloud's operator has the keys of the class's bucket. Run `backup` after the first deploy instead.
      plan.acknowledge("late-wal-archive");
    }

    new Kafka(this, "events", {
      kafka: { replicas: brokers },
      zookeeper: { replicas: brokers },
      topics: [{ name: "orders", partitions: 6, replicas: brokers }],
    });

    new VirtualMachine(this, "bastion", {
      instanceType: "u1.small",
      systemDisk: { image: "ubuntu", storage: "20Gi" },
      cloudInit: "#cloud-config\npackage_upgrade: true\n",
    });

    this.cluster = new Kubernetes(this, "main", {
      version: "v1.33",
      nodeGroups: {
        md0: {
          minReplicas: nodes.min,
          maxReplicas: nodes.max,
          instanceType: "u1.medium",
          diskSize: "50Gi",
          roles: ["ingress-nginx"],
        },
      },
    });
  }
}
