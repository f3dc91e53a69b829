import { templatesOf } from "./chart-files";

/** What a chart's templates ask for, read from the text between their braces. */
export class ChartTemplates {
  /** By the template's path. */
  private readonly actions: ReadonlyMap<string, readonly string[]>;

  constructor(chart: string) {
    this.actions = new Map([...templatesOf(chart)].map(([name, text]) => [name, actionsIn(text)]));
  }

  /** The paths of the templates that call a function. */
  calling(name: string): string[] {
    const call = new RegExp(String.raw`(^|[\s(|=])${name}([\s|)]|$)`);
    return [...this.actions]
      .filter(([, actions]) => actions.some((action) => call.test(action.replace(/"[^"]*"/g, '""'))))
      .map(([path]) => path)
      .sort();
  }

  /** Whether a template prints `.Capabilities.KubeVersion` whole, which only Helm's own value does as a version. */
  get printKubeVersion(): boolean {
    const printing = /^-?\s*[$\w.]*\.KubeVersion\s*-?$/;
    return [...this.actions.values()].some((actions) => actions.some((action) => printing.test(action)));
  }

  mention(text: string): boolean {
    return [...this.actions.values()].some((actions) => actions.some((action) => action.includes(text)));
  }

  /** The API versions that the templates ask for by name. */
  get askedApis(): string[] {
    const actions = [...this.actions.values()].flat();
    const asked = actions.flatMap((action) => [...action.matchAll(/APIVersions\.Has\s+"([^"]+)"/g)]);
    return [...new Set(asked.map(([, api = ""]) => api))];
  }
}

function actionsIn(template: string): string[] {
  return template
    .split("{{")
    .slice(1)
    .map((rest) => rest.split("}}", 1)[0] ?? "")
    .filter((action) => !/^-?\s*\/\*/.test(action));
}
