import fs from "node:fs";
import path from "node:path";
import { canonicalJson, childOf, type Fields, isFields, isList, valueAt } from "../../core/basics/values";
import { toolPath } from "../../sandbox/tools";
import { BatchRenderer } from "./batch";
import { Answers, digestOf, type Folders } from "./cache";
import type { DryRun } from "./dry-run";
import { renderAlone, type Rendering, type Subject } from "./helm";
import { type Chart, type Checkout, filesIn } from "./source";
import { copyWithStandIns, PLATFORM_VALUES } from "./stand-ins";

/** A subject, and the text in it whose way into the objects is followed. */
export interface Question extends Subject {
  readonly text?: string;
}

/** What the platform would make of a subject. */
export interface Outcome {
  /** Why Helm or Kubernetes refuses it. */
  readonly failure?: string;
  /** Equal for equal objects. Left out when Helm renders none. */
  readonly digest?: string;
  /** How many keys and values of the objects are exactly the question's text. */
  readonly copies?: number;
  /** How many contain it. */
  readonly mentions?: number;
  /** A Role has an empty list of names, and so covers every Secret. */
  readonly opensSecrets?: boolean;
}

const BATCH_SIZE = 500;
const PARALLEL_SPECS = 4;

/** Raise it when a change to these scripts changes an outcome, so that the cached ones are dropped. */
const OUTCOME_FORMAT = 1;

/** One chart, asked about many specs. */
export class Oracle {
  private readonly copy: string;
  private readonly outcomes: Answers<Outcome>;

  constructor(
    private readonly chart: Chart,
    stock: Checkout["stock"],
    private readonly dryRun: DryRun,
    folders: Folders,
  ) {
    this.copy = path.join(folders.scratch, chart.kind);
    copyWithStandIns(chart, stock, this.copy);
    const files = filesIn(this.copy).map((file) => [path.relative(this.copy, file), fs.readFileSync(file, "utf8")]);
    const source = [OUTCOME_FORMAT, toolPath("helm"), chart.prefix, PLATFORM_VALUES, files];
    this.outcomes = new Answers(folders.cache, chart.kind, JSON.stringify(source));
  }

  /** Finds the outcomes that are not in the cache yet. */
  async learn(questions: readonly Question[]): Promise<void> {
    const byKey = new Map(questions.map((question) => [keyOf(question), question]));
    const open = [...byKey].filter(([key]) => !this.outcomes.get(key)).map(([, question]) => question);
    if (open.length === 0) return;
    const renderer = new BatchRenderer(this.chart, this.copy);
    // A crash makes its whole batch render twice, and most crashes come from a null.
    const hasNull = (question: Question): number => Number(JSON.stringify(question.spec).includes(":null"));
    open.sort((a, b) => hasNull(b) - hasNull(a));
    while (open.length > 0) {
      const rendered = renderer.render(open.splice(0, BATCH_SIZE)).entries();
      const work = async (): Promise<void> => {
        for (const [question, rendering] of rendered) {
          this.outcomes.set(keyOf(question), await this.inspect(question, rendering));
        }
      };
      await Promise.all(Array.from({ length: PARALLEL_SPECS }, work));
    }
  }

  outcomeOf(question: Question): Outcome {
    const outcome = this.outcomes.get(keyOf(question));
    if (!outcome) throw new Error(`${this.chart.kind} was not asked about ${JSON.stringify(question)}`);
    return outcome;
  }

  /** Whether plain `helm template` gives the same objects as the batch did, or fails too. */
  isConfirmed(question: Question): boolean {
    const alone = renderAlone(this.chart, this.copy, question);
    return this.outcomeOf(question).digest === ("objects" in alone ? digestOfAll(alone.objects) : undefined);
  }

  private async inspect({ text }: Question, rendering: Rendering): Promise<Outcome> {
    if ("failure" in rendering) return { failure: rendering.failure.slice(0, 400) };
    const { objects } = rendering;
    const refusals = await Promise.all(objects.map((object) => this.dryRun.refusalOf(object)));
    return {
      failure: refusals.find(Boolean) ?? repeatedObject(objects),
      digest: digestOfAll(objects),
      ...(text && tracesOf(text, objects)),
      opensSecrets: objects.some(opensSecrets) || undefined,
    };
  }
}

const keyOf = ({ name, namespace, spec, text }: Question): string =>
  digestOf(JSON.stringify([name, namespace, spec, text]));

/** The specs of a batch share most of their objects, so each object is looked at once. */
function remembered<T>(compute: (object: Fields) => T): (object: Fields) => T {
  const known = new WeakMap<Fields, T>();
  return (object) => {
    if (!known.has(object)) known.set(object, compute(object));
    return known.get(object) as T;
  };
}

const digestOfOne = remembered((object) => digestOf(canonicalJson(object)));
const digestOfAll = (objects: readonly Fields[]): string => digestOf(objects.map(digestOfOne).toSorted().join());

/** Flux refuses a release that has an object twice. A hook takes the place of the one before it. */
function repeatedObject(objects: readonly Fields[]): string | undefined {
  const ids = objects
    .filter((object) => valueAt(object, ["metadata", "annotations", "helm.sh/hook"]) === undefined)
    .map(({ kind, metadata }) => [kind, childOf(metadata, "namespace"), childOf(metadata, "name")].join("/"));
  const repeated = ids.find((id, index) => ids.indexOf(id) < index);
  return repeated && `${repeated} is rendered twice`;
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return (isList(value) ? value : isFields(value) ? Object.entries(value).flat() : []).flatMap(textsIn);
}

const textsOf = remembered(textsIn);

function tracesOf(text: string, objects: readonly Fields[]): Pick<Outcome, "copies" | "mentions"> {
  const encoded = Buffer.from(text).toString("base64");
  const found = objects.flatMap((object) => textsOf(object).filter((own) => own === encoded || own.includes(text)));
  return { copies: found.filter((own) => own === text || own === encoded).length, mentions: found.length };
}

function opensSecrets({ kind, rules }: Fields): boolean {
  const isOpen = (rule: unknown): boolean => {
    const [resources, names] = [childOf(rule, "resources"), childOf(rule, "resourceNames")];
    return isList(resources) && resources.includes("secrets") && (names === null || (isList(names) && !names.length));
  };
  return kind === "Role" && isList(rules) && rules.some(isOpen);
}
