import { Construct } from "constructs";
import fc from "fast-check";
import { Postgres, Secret, type TenantStack } from "../../constructs";
import { newDeployment } from "../support/deployment";
import { eventually } from "../support/sandbox";

interface Database {
  name: string;
  id: string;
  depth: number;
  databases: string[];
}

const EDITS = ["add", "addDatabase", "nest", "rotate", "rename", "renameDatabase", "remove", "removeDatabase"] as const;
const MISHAPS = ["none", "refuse", "kill", "interrupt"] as const;

// For a longer run: EDIT_SEED=7 EDIT_STEPS=100 npm test -- random-edits
const seed = Number(process.env.EDIT_SEED ?? 20261225);
const count = Number(process.env.EDIT_STEPS ?? 12);

/** Every edit and every mishap occurs, in an order and pairing that the seed decides. */
function shuffled<T>(choices: readonly T[]) {
  const pool = Array.from({ length: count }, (_, index) => choices[index % choices.length]);
  return fc.shuffledSubarray(pool, { minLength: count });
}

test(
  `${count} random edits and mishaps (seed ${seed}) lose nothing protected, and end converged`,
  async () => {
    const [[edits, mishaps, dice]] = fc.sample(
      fc.tuple(shuffled(EDITS), shuffled(MISHAPS), fc.array(fc.nat(), { minLength: count, maxLength: count })),
      { seed, numRuns: 1 },
    );
    const deployment = await newDeployment();
    const { tenant } = deployment;
    deployment.env = { TF_VAR_pw: "password-0", KUBECTL_PROVIDER_APPLY_RETRY_COUNT: "0" };

    const define = (model: Database[]) => (stack: TenantStack) => {
      for (const { name, id, depth, databases } of model) {
        let scope: Construct = stack;
        for (let level = 0; level < depth; level++) scope = new Construct(scope, `${id}-${level}`);
        const users = { app: { password: Secret.variable("pw") } };
        new Postgres(scope, id, {
          name,
          users,
          databases: Object.fromEntries(databases.map((database) => [database, {}])),
        });
      }
    };

    /** Everything that has ever been seen alive must stay so, as the same object. */
    const alive = new Map<string, string>();
    const names = new Set<string>();
    async function expectNothingLost(model: Database[]) {
      for (const { name } of model) names.add(name);
      const now = new Map<string, string>();
      for (const name of names) {
        const object = await tenant.get("Postgres", name);
        if (!object || object.metadata.deletionTimestamp) continue;
        for (const key of ["", ...Object.keys(object.spec.databases)]) now.set(`${name}/${key}`, object.metadata.uid);
      }
      expect(Object.fromEntries(now)).toMatchObject(Object.fromEntries(alive));
      for (const [key, uid] of now) alive.set(key, uid);
    }

    let model: Database[] = [{ name: "db-a", id: "db-a", depth: 0, databases: ["main", "logs"] }];
    await deployment.synth(define(model)).deploy();
    await expectNothingLost(model);

    for (const [step, edit] of edits.entries()) {
      const target = model[dice[step] % model.length];
      const others = model.filter((database) => database !== target);
      const changed = (change: Partial<Database>) => [...others, { ...target, ...change }];
      if (edit === "rotate") deployment.env.TF_VAR_pw = `password-${step + 1}`;
      const edited = {
        add: [...model, { name: `db-${step}`, id: `db-${step}`, depth: 0, databases: ["main"] }],
        addDatabase: changed({ databases: [...target.databases, `extra${step}`] }),
        nest: changed({ id: `moved-${step}`, depth: dice[step] % 3 }),
        rotate: model,
        rename: changed({ name: `renamed-${step}` }),
        renameDatabase: changed({ databases: [`renamed${step}`, ...target.databases.slice(1)] }),
        remove: others,
        removeDatabase: changed({ databases: target.databases.slice(1) }),
      }[edit];

      const mishap = mishaps[step];
      if (mishap === "refuse")
        await Promise.all(edited.map(({ name }) => tenant.setFaults("Postgres", name, { refuse: "not now" })));
      const running = await deployment.synth(define(edited)).start(["apply", "-auto-approve"], { detached: true });
      if (mishap === "kill" || mishap === "interrupt") {
        const moment = [
          /Plan: /,
          /kubectl_manifest\S+ (Creating|Modifying)/,
          /kubectl_manifest\S+ \w+ complete/,
          /devspace_ready\S+ Reading/,
        ][dice[step] % 4];
        await eventually(() => moment.test(running.output.stdout) || running.child.exitCode !== null);
        if (running.child.exitCode === null)
          process.kill(-running.child.pid!, mishap === "kill" ? "SIGKILL" : "SIGINT");
      }
      await running.result;
      if (mishap === "refuse") await Promise.all(edited.map(({ name }) => tenant.liftFaults("Postgres", name)));
      if (mishap === "kill") await deployment.unlock();
      await expectNothingLost(edited);
      // Whoever meets the refusal takes the edit back.
      if (!/^(rename|remove)/.test(edit)) model = edited;
    }

    await deployment.synth(define(model)).deploy();
    await expectNothingLost(model);
    for (const { name, databases } of model) {
      const { spec } = await tenant.get("Postgres", name);
      expect(Object.keys(spec.databases).sort()).toEqual(databases.toSorted());
      expect(spec.users.app.password).toBe(deployment.env.TF_VAR_pw);
    }
    expect((await deployment.plan()).code).toBe(0);
  },
  count * 20_000,
);
