import { didYouMean, quote } from "../../../basics/wording";
import type { Rule } from "../../kind";
import type { PostgresSpec } from "./schema";

/** What the chart's image has on every major: PostgreSQL's own extensions, pgaudit and pgvector. */
const EVERYWHERE = `amcheck autoinc bloom btree_gin btree_gist citext cube dblink dict_int dict_xsyn earthdistance
  file_fdw fuzzystrmatch hstore insert_username intagg intarray isn lo ltree moddatetime pageinspect pg_buffercache
  pg_freespacemap pg_prewarm pg_stat_statements pg_trgm pg_visibility pgaudit pgcrypto pgrowlocks pgstattuple plpgsql
  postgres_fdw refint seg sslinfo tablefunc tcn tsm_system_rows tsm_system_time unaccent uuid-ossp vector xml2`.split(
  /\s+/,
);

const ON_SOME_MAJORS: Readonly<Record<string, (version: string) => boolean>> = {
  adminpack: (version) => version <= "v16",
  old_snapshot: (version) => version >= "v14" && version <= "v16",
  pg_logicalinspect: (version) => version >= "v18",
  pg_surgery: (version) => version >= "v14",
  pg_walinspect: (version) => version >= "v15",
};

/** The name that SQL reads from an entry of `extensions`. */
export function extensionName(written: string): string {
  return /^"(.*)"$/.exec(written)?.[1] ?? written.toLowerCase();
}

export function availableExtensions(version: string): string[] {
  return [...EVERYWHERE, ...Object.keys(ON_SOME_MAJORS).filter((name) => ON_SOME_MAJORS[name]?.(version))];
}

export const extensionsExist: Rule<PostgresSpec> = (spec, check) =>
  check.each(spec.databases, ({ extensions }, database) =>
    check.each(extensions, (written, index) => {
      const [name, path] = [extensionName(written), ["databases", database, "extensions", index]];
      if (name === "earthdistance" && !extensions.slice(0, index).map(extensionName).includes("cube"))
        check.error(path, `${quote(written)} needs cube, or the chart's Job fails; list "cube" before it`);
      if (EVERYWHERE.includes(name)) return;
      const available = availableExtensions(spec.version);
      if (available.includes(name)) return;
      const problem = `${quote(written)} is not in the image of ${spec.version}, so the chart's Job fails`;
      check.error(path, `${problem}; ${didYouMean(name.replace(/^pg_?(?=vector$)/, ""), available)}`);
    }),
  );
