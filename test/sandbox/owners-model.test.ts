import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DeleteObjectCommand } from "@aws-sdk/client-s3";
import fc from "fast-check";
import { TenantStack } from "../../constructs";
import { proxyApplications } from "../support/group-outage";
import { type Holder, ITEMS, rows, specs } from "../support/holders";
import { type Code, keyOf, OwnerModel, type World } from "../support/owner-model";
import { cli } from "../support/review";
import { eventually, newTenant, succeed, type Tenant } from "../support/sandbox";
import { Dashboard, TeamDeployment } from "../support/teams";

// For a longer run: OWNER_SEED=7 OWNER_STEPS=1000 OWNER_LOG=steps.log npm test -- owners-model -t rows
const seed = Number(process.env.OWNER_SEED ?? 1);
const count = Number(process.env.OWNER_STEPS ?? 33);

/** Few names, so that the teams keep meeting. */
const NAMES = ["a", "b", "c", "d"];

/** The steps are dealt from this deck, which is shuffled whenever it runs out. */
const DECK = [
  ...[
    "create",
    "create",
    "create",
    "edit",
    "edit",
    "remove",
    "rename",
    "adopt",
    "release",
    "release",
    "forget",
    "tidy",
  ],
  ...["dashboard", "dashboard", "dashboard", "renameProject", "intrude"],
  ...["deploy", "deploy", "deploy", "deploy", "preview", "preview", "kill", "kill"],
  ...["strip", "revert", "revert", "refuse", "outage", "race", "race", "rollback"],
] as const;

/** Why a run may fail. Any other failure is a fault. */
const REFUSALS = {
  "the API refused an update": /not now/,
  "an outage": /unavailable|unable to handle the request/,
  "a delete that left parts behind": /the platform did not uninstall it/,
  "another project's state": /was written by project/,
  "an object that was taken": /would be deleted, but (now belongs to|is a new object)/,
  "a spent entry": /is spent|left over from an earlier deploy/,
  "another's object": /belongs to stack|exists already and has no owner/,
  "protected data": /allowDestroy: \[/,
  "an object that went since the plan": /failed to (fetch|get) resource|could not find the requested resource/,
};

const KILL_MOMENTS = [
  /Plan: /,
  /kubectl_manifest\S+ (Creating|Modifying|Destroying)/,
  /kubectl_manifest\S+ \w+ complete/,
];

interface Team {
  readonly id: string;
  readonly deployment: TeamDeployment;
  readonly protect: boolean;
  readonly bucket: string;
  code: Code;
  /** The objects of each green deploy, the last one first. */
  readonly commits: Code["objects"][];
  project: string;
  previousProject?: string;
  /** All that the last run printed, if it was refused. */
  refusal?: string;
}

interface Mishap {
  readonly isKilled?: boolean;
  readonly atStart?: () => Promise<unknown>;
  /** With this, the run saves its plan and then applies that. */
  readonly afterPlan?: () => Promise<unknown>;
}

class Simulation {
  readonly model: OwnerModel;
  readonly log: string[] = [];
  private readonly dice = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: count * 20 });
  private readonly dashboard;
  private readonly teams: Team[];
  private readonly preview: Team;
  /** Another repository with the first team's bucket and stack name. */
  private readonly intruder: Team;
  private hasState = false;
  /** The teams with an edit that they have not tried to deploy. They deploy first. */
  readonly edited: Team[] = [];

  constructor(
    private readonly tenant: Tenant,
    private readonly holder: Holder,
    token: string,
    private readonly applications: { isDown: boolean },
  ) {
    const team = (id: string, project: string, stack: string, bucket: string, protect: boolean): Team => {
      const deployment = new TeamDeployment(tenant, project, stack);
      deployment.env = { TF_VAR_devspace_token: token, GOGC: "400", KUBECTL_PROVIDER_APPLY_RETRY_COUNT: "0" };
      return {
        id,
        project,
        deployment,
        bucket,
        protect,
        commits: [],
        code: { objects: {}, allowDestroy: [], adopt: [], forget: [] },
      };
    };
    this.model = new OwnerModel(holder);
    this.dashboard = new Dashboard(tenant);
    this.teams = [team("shop", "shop", "prod", "shop", true), team("billing", "billing", "prod", "billing", true)];
    this.preview = team("preview", "shop", "preview", "shop", false);
    this.intruder = team("intruder", "intruder", "prod", "shop", false);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.dice.pop()! % choices.length];
  }

  async create() {
    const team = this.pick(this.teams);
    const world = await this.world();
    const name = this.pick(NAMES);
    // As often as not, the code for an object that exists is what `import` would print.
    this.declare(team, name, this.pick([world.get(name)?.items, undefined]) ?? this.someItems());
    return team;
  }

  async edit() {
    const [team, name] = this.declared();
    if (name === undefined) return this.create();
    this.declare(team, name, this.toggled(team.code.objects[name]));
    return team;
  }

  async remove() {
    const [team, name] = this.declared();
    if (name === undefined) return this.create();
    delete team.code.objects[name];
    return team;
  }

  async rename() {
    const [team, name] = this.declared();
    if (name === undefined) return this.create();
    const kept = team.code.objects[name];
    delete team.code.objects[name];
    this.declare(team, this.pick(NAMES.filter((other) => other !== name)), kept);
    return team;
  }

  async adopt() {
    const team = this.pick(this.teams);
    if (this.paste(team, "adopt")) return team;
    const name = this.pick(NAMES);
    this.declare(team, name, (await this.world()).get(name)?.items ?? this.someItems());
    team.code.adopt = [...new Set([...team.code.adopt, this.model.objectKey(name)])];
    return team;
  }

  /** Names a loss: one that a plan has refused, or else an item that leaves the code in the same edit. */
  async release() {
    const refused = this.teams.find((team) => this.paste(team, "allowDestroy"));
    if (refused) return refused;
    const [team, name] = this.declared();
    if (name === undefined) return this.create();
    const item = this.pick(ITEMS);
    team.code.objects[name] = team.code.objects[name].filter((other) => other !== item);
    team.code.allowDestroy = [...new Set([...team.code.allowDestroy, this.model.itemKey(name, item)])];
    return team;
  }

  async forget() {
    const [team, name] = this.declared();
    if (name === undefined) return this.create();
    this.letGo(team, name);
    return team;
  }

  /** Takes one entry out of the code. Most stay there for long, as they do in real projects. */
  async tidy() {
    const team = this.pick(this.teams);
    const list = this.pick(["allowDestroy", "adopt", "forget"] as const);
    const entry = this.pick(team.code[list]);
    team.code[list] = team.code[list].filter((other) => other !== entry);
    return team;
  }

  async renameProject() {
    const team = this.pick(this.teams);
    team.project = `${team.id}-${this.log.length}`;
    team.deployment.renameProject(team.project);
    return team;
  }

  async dashboardStep() {
    const name = this.pick(NAMES);
    const live = (await this.world()).get(name);
    const action = live ? this.pick(["edit", "edit", "edit", "remove", "recreate"]) : "create";
    if (action === "edit")
      await this.dashboard.edit(this.holder.kind, name, this.holder.patch(this.toggled(live!.items)));
    if (action === "remove" || action === "recreate") await this.dashboard.remove(this.holder.kind, name);
    await this.world();
    if (action.endsWith("create")) {
      await this.dashboard.create(this.holder.kind, name, this.holder.spec(live?.items ?? this.someItems()));
    }
    return `${action} ${name}`;
  }

  /** Replaces an object with itself, as the dashboard does: with our annotations, and without kubectl's. */
  async strip() {
    const name = this.pick([...(await this.world()).keys()]);
    if (name === undefined) return this.dashboardStep();
    await this.dashboard.replace(this.holder.kind, name);
    return name;
  }

  /** Takes back the last commit that a team has deployed. */
  async revert() {
    const team = this.pick(this.teams);
    if (team.commits.length < 2) return this.deploy();
    team.code.objects = {};
    for (const [name, kept] of Object.entries(team.commits[1])) this.declare(team, name, kept);
    return this.run(team, "apply");
  }

  /** Deploys an edit, most often one that deletes a topic by its key, and rolls back with that code still in place. */
  async rollback() {
    const team = await this.pick([() => this.release(), () => this.release(), () => this.edit()])();
    this.answerRefusal(team);
    const deployed = await this.run(team, "apply");
    const before = await this.world();
    const { code, stdout, stderr } = await cli(team.deployment, [
      "rollback",
      team.deployment.stackName,
      "--auto-approve",
    ]);
    const broken = this.model.followRollback(team.id, before, await this.world());
    const reasons = [
      /has no earlier revision/,
      REFUSALS["another project's state"],
      REFUSALS["a delete that left parts behind"],
    ];
    if (code !== 0 && !reasons.some((reason) => reason.test(stderr))) broken.push("failed, and not with a refusal");
    if (broken.length > 0) throw new Error([...this.log, deployed, "rollback", ...broken, stdout, stderr].join("\n"));
    return `${deployed}, then ${stdout.match(/^\S+ (is rolled back|has nothing).*/m)?.[0] ?? "no rollback"}`;
  }

  async deploy(mishap: Mishap = {}) {
    const team = this.edited.shift() ?? this.pick(this.teams);
    this.answerRefusal(team);
    return this.run(team, "apply", mishap);
  }

  async refuse() {
    for (const name of NAMES) await this.tenant.setFaults(this.holder.kind, name, { refuse: "not now" });
    const outcome = await this.deploy();
    for (const name of NAMES) await this.tenant.liftFaults(this.holder.kind, name);
    return outcome;
  }

  /** The applications' API goes down before a run, or between a plan and its apply. */
  async outage() {
    const goDown = async () => (this.applications.isDown = true);
    const mishap = this.pick([{ afterPlan: goDown }, { atStart: goDown }]);
    return this.pick([true, true, false]) ? this.deploy(mishap) : this.previewStep(mishap);
  }

  /** Between the plan of an edit and its apply, someone in the dashboard changes that very object, or any other. */
  async race() {
    const [team, name] = this.declared();
    if (name === undefined) return this.deploy({ afterPlan: () => this.dashboardStep() });
    this.answerRefusal(team);
    const added = this.pick(ITEMS);
    this.declare(
      team,
      name,
      ITEMS.filter((item) => item === added || team.code.objects[name]?.includes(item)),
    );
    const addAll = async () =>
      (await this.world()).has(name) && this.dashboard.edit(this.holder.kind, name, this.holder.patch(ITEMS));
    return this.run(team, "apply", { afterPlan: this.pick([addAll, addAll, () => this.dashboardStep()]) });
  }

  /** A preview copies some of what is in the tenant, and later goes. */
  async previewStep(mishap: Mishap = {}) {
    const { preview } = this;
    if (!this.answerRefusal(preview) && Object.keys(preview.code.objects).length > 0 && this.pick([true, false])) {
      const outcome = await this.run(preview, "destroy", mishap);
      if (preview.refusal === undefined) preview.code = { objects: {}, allowDestroy: [], adopt: [], forget: [] };
      return outcome;
    }
    const name = this.pick(NAMES);
    const copied = (await this.world()).get(name)?.items ?? [];
    this.declare(preview, name, this.pick([copied, copied, this.toggled(copied)]));
    return this.run(preview, "apply", mishap);
  }

  kill() {
    return this.pick([true, true, false]) ? this.deploy({ isKilled: true }) : this.previewStep({ isKilled: true });
  }

  /** An empty state is nobody's, so the intruder comes only after the first team has deployed. */
  intrude() {
    if (!this.hasState) return this.run(this.teams[0], "apply");
    return this.run(this.intruder, this.pick(["apply", "destroy"] as const));
  }

  /** Most people do what a refused plan says, or take the edit back. */
  private answerRefusal(team: Team) {
    const { refusal, code } = team;
    if (refusal === undefined) return false;
    team.previousProject = /previousProject: "(.*?)"/.exec(refusal)?.[1] ?? team.previousProject;
    const foreign = [...refusal.matchAll(/\w\/(\w): (?:belongs to|exists already)/g)].map(([, name]) => name);
    for (const [, name] of refusal.matchAll(/\w\/(\w): would be deleted, but/g)) this.letGo(team, name);
    const leftOver = [...refusal.matchAll(/allowDestroy has (.*?), left over from an earlier deploy/g)]
      .map(([, entries]) => entries)
      .join();
    code.allowDestroy = code.allowDestroy.filter((entry) => !leftOver.includes(`"${entry}"`));
    if (foreign.length > 0 && this.pick([true, true, false])) for (const name of foreign) delete code.objects[name];
    else if (!this.paste(team, "adopt")) this.paste(team, "allowDestroy");
    return true;
  }

  /** Copies a list from the last refusal into the code. */
  private paste(team: Team, list: "allowDestroy" | "adopt") {
    const text = team.refusal ?? "";
    const entries = [...text.matchAll(new RegExp(`${list}: (\\[".*?\\])`, "g"))].flatMap(([, line]) =>
      JSON.parse(line),
    );
    team.code[list] = [...new Set([...team.code[list], ...entries])];
    team.code.forget = team.code.forget.filter((key) => !team.code.allowDestroy.includes(key));
    for (const [name, kept] of Object.entries(team.code.objects)) this.declare(team, name, kept);
    return entries.length > 0;
  }

  private async run(team: Team, command: "apply" | "destroy", { isKilled, atStart, afterPlan }: Mishap = {}) {
    const { id, code, protect, bucket, previousProject, deployment } = team;
    deployment.synthApp((app) => {
      const { objects, ...lists } = code;
      const props = { tenant: this.tenant.name, state: { bucket }, protect, previousProject, ...lists };
      const stack = new TenantStack(app, deployment.stackName, props);
      for (const [name, kept] of Object.entries(objects)) this.holder.declare(stack, name, kept);
    });
    const plan = ["plan", "-out=plan", ...(command === "destroy" ? ["-destroy"] : [])];
    const isSaved = afterPlan !== undefined && (await deployment.run(plan)).code === 0;
    await (isSaved ? afterPlan : atStart)?.();
    const before = await this.world();
    const args = isSaved ? ["apply", "plan"] : [command, "-auto-approve"];
    const { child, output, result } = await deployment.start(args, { detached: true });
    if (isKilled) {
      const moment = this.pick(KILL_MOMENTS);
      child.stdout!.on("data", function watch() {
        if (!moment.test(output.stdout) || child.exitCode !== null) return;
        child.stdout!.off("data", watch);
        process.kill(-child.pid!, "SIGKILL");
      });
    }
    const { code: exitCode, stdout, stderr } = await result;
    this.applications.isDown = false;
    const wasKilled = child.signalCode === "SIGKILL";
    if (wasKilled) await this.recover(team);

    const text = `${stdout} ${stderr}`.replace(/\s+/g, " ");
    const refusal = Object.entries(REFUSALS).find(([, pattern]) => pattern.test(text))?.[0];
    const run = { stack: id, protect, code, isSaved, isDestroy: command === "destroy", succeeded: exitCode === 0 };
    const broken = this.model.follow(run, before, await this.world());
    if (exitCode !== 0 && !wasKilled && refusal === undefined) broken.push("failed, and not with a refusal");
    if (team === this.intruder && refusal !== "another project's state") broken.push("took another project's state");
    if (broken.length > 0) {
      throw new Error([...this.log, `${id} ${command} ${JSON.stringify(code)}`, ...broken, stdout, stderr].join("\n"));
    }
    // A delete that follows a killed deploy can be orphaned. That loses no data, so the team stops waiting for it.
    for (const [, name] of text.matchAll(/\w\/(\w) was deleted, but/g)) this.letGo(team, name);
    team.refusal = exitCode === 0 || wasKilled ? undefined : text;
    if (exitCode === 0) team.commits.unshift(structuredClone(code.objects));
    this.hasState ||= team === this.teams[0] && exitCode === 0;
    const outcome = wasKilled ? "killed" : exitCode === 0 ? "green" : `refused: ${refusal}`;
    this.model.count(`run ${outcome}`);
    return `${id} ${command} ${JSON.stringify(code)} ${outcome}`;
  }

  /** Lets a request that was under way arrive, and removes the lock as `force-unlock` would. */
  private async recover({ bucket, deployment }: Team) {
    await sleep(500);
    const Key = `${bucket}/${this.tenant.name}/${deployment.stackName}.tfstate.tflock`;
    await this.tenant.s3().send(new DeleteObjectCommand({ Bucket: this.tenant.bucket, Key }));
  }

  /** The tenant's objects, once none is being deleted. */
  private async world(): Promise<World> {
    const objects = await eventually(async () => {
      const listed = await this.dashboard.list(this.holder.kind);
      return listed.every(({ metadata }) => !metadata.deletionTimestamp) ? listed : undefined;
    });
    const sightings = objects.map(async (object) => {
      const { name, uid, annotations } = object.metadata;
      const written = annotations?.["kubectl.kubernetes.io/last-applied-configuration"] ?? "";
      return [name, { uid, written, items: await this.holder.look(object) }] as const;
    });
    return new Map(await Promise.all(sightings));
  }

  /** Synth refuses a key for what the code declares, so those go. */
  private declare({ code }: Team, name: string, kept: readonly string[]) {
    code.objects[name] = [...kept];
    const declared = [this.model.objectKey(name), ...kept.map((item) => this.model.itemKey(name, item))];
    code.allowDestroy = code.allowDestroy.filter((entry) => !declared.includes(keyOf(entry)));
    code.forget = code.forget.filter((key) => !declared.includes(key));
  }

  private letGo({ code }: Team, name: string) {
    delete code.objects[name];
    code.allowDestroy = code.allowDestroy.filter((entry) => entry !== this.model.objectKey(name));
    code.forget = [...new Set([...code.forget, this.model.objectKey(name)])];
  }

  private declared(): [Team, string | undefined] {
    const team = this.pick(this.teams);
    return [team, this.pick(Object.keys(team.code.objects))];
  }

  private someItems() {
    return ITEMS.filter(() => this.pick([true, false]));
  }

  private toggled(names: readonly string[]) {
    const item = this.pick(ITEMS);
    return ITEMS.filter((other) => names.includes(other) !== (other === item));
  }
}

/** What counts as data: the topics in a Kafka's spec, or the rows in a real Postgres. */
const MODES = { specs, rows };

test.each(["specs", "rows"] as const)(
  `in ${count} random steps of two projects and a dashboard user (seed ${seed}), %s go only when their owner names them`,
  async (mode) => {
    const tenant = await newTenant();
    const token = await succeed(tenant.adminKubectl(["create", "token", tenant.name, "--duration=24h"]));
    const simulation = new Simulation(tenant, MODES[mode](tenant), token, await proxyApplications(tenant));
    const shuffles = fc.sample(fc.shuffledSubarray([...DECK], { minLength: DECK.length }), { seed, numRuns: count });
    const record = (line: string) => process.env.OWNER_LOG && fs.appendFileSync(process.env.OWNER_LOG, `${line}\n`);

    for (const [index, step] of shuffles.flat().slice(0, count).entries()) {
      const method = step === "dashboard" || step === "preview" ? (`${step}Step` as const) : step;
      const done = await simulation[method]();
      if (typeof done !== "string" && !simulation.edited.includes(done)) simulation.edited.push(done);
      const line = `${index + 1} ${step}: ${typeof done === "string" ? done : `${done.id} ${JSON.stringify(done.code)}`}`;
      simulation.log.push(line);
      record(line);
    }
    const { counts } = simulation.model;
    record(JSON.stringify(counts));
    // The invariant says nothing of a run in which no deploy goes through, or none is refused.
    expect(Object.keys(counts)).toEqual(expect.arrayContaining(["run green", expect.stringMatching(/^run refused/)]));
  },
  count * 30_000,
);
