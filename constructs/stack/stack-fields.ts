import { z } from "zod";
import { isFields } from "../../core/basics/values";
import { instance, setting } from "../props";
import { providerVersionSetting } from "./provider-versions";

/** The schemas of the props that every stack takes. */
export const STACK_FIELDS = {
  protect: z.boolean().optional(),
  allowDestroy: z.array(setting()).optional(),
  adopt: z.array(setting()).optional(),
  forget: z.array(setting()).optional(),
  previousProject: setting().optional(),
  labels: instance(isFields, "is not a map; write keys and values").optional(),
  readyTimeout: setting({
    forbidden: /^(?![1-9]\d{0,5}[smh]$)/,
    problem: 'is not a duration; write it like "90s", "45m" or "2h"',
  }).optional(),
  providerVersion: providerVersionSetting.optional(),
};
