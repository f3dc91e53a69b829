import { errorAt, type Problem, warningAt } from "../../basics/problem";
import { type Platform, RELEASES, SET_PLATFORM } from "../releases";
import { choicesOn, type Field, forEachField, isServed } from "../schema/field";
import { isFields, type Path } from "../../basics/values";
import { listOf, quote } from "../../basics/wording";
import { notAChoice, show } from "./types";

/** Checks what the fields' facts say: releases, keys that must be sent, and forbidden text. */
export function checkFacts(root: Field, spec: unknown, platform: Platform): Problem[] {
  const problems: Problem[] = [];
  forEachField(root, spec, (field, value, path) => {
    if (!isServed(field, platform)) {
      const since = String(field.facts.since);
      const remedy = `the field is new in ${since}; remove it, or ${SET_PLATFORM} ${since} if the cloud runs that release`;
      problems.push(errorAt(path, `is ignored on platform ${platform}: ${remedy}`));
    } else if (typeof value === "string") {
      problems.push(...checkChoice(field, value, path, platform), ...checkText(field, value, path));
    } else if (field.type === "map" && isFields(value)) {
      for (const key of Object.keys(value)) problems.push(...checkText(field.key, key, [...path, key]));
    } else if (field.type === "object" && isFields(value)) {
      for (const [key, child] of field.fields) {
        if (child.facts.sent !== "required" || value[key] !== undefined) continue;
        const remedy = `write ${key}: ${JSON.stringify(child.default)}`;
        problems.push(errorAt([...path, key], `is required, since the chart applies no default here; ${remedy}`));
      }
    }
  });
  return problems;
}

function checkChoice(field: Field, value: string, path: Path, platform: Platform): Problem[] {
  const choices = field.facts.choicesOn && choicesOn(field, platform);
  if (!choices || choices.includes(value)) return [];
  const others = RELEASES.filter((release) => choicesOn(field, release)?.includes(value) ?? true);
  if (others.length === 0) return [errorAt(path, notAChoice(value, choices))];
  const elsewhere = `${listOf(others, "and")} ${others.length > 1 ? "take" : "takes"} it`;
  return [errorAt(path, `on platform ${platform}, ${notAChoice(value, choices)} (${elsewhere})`)];
}

export function checkText(field: Field, text: string, path: Path): Problem[] {
  const broken = field.facts.text?.filter((rule) => rule.forbidden.test(text)) ?? [];
  const rule = broken.find((candidate) => candidate.warning === undefined) ?? broken[0];
  if (!rule) return [];
  const message = `${field.facts.secret ? show(field, text) : quote(text)} ${rule.problem}`;
  return [rule.warning === undefined ? errorAt(path, message) : warningAt(rule.warning, path, message)];
}
