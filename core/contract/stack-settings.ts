import type { TextRule } from "../platform/schema/facts";

// The rules for the settings of a stack that both synth and `init` check.

export const TENANT_RULE: TextRule = {
  forbidden: /^(?!tenant-[a-z0-9]([-a-z0-9]{0,54}[a-z0-9])?$)/,
  problem: 'is not a tenant\'s namespace; write it as the issued kubeconfig does, like "tenant-acme"',
};

export const BUCKET_RULE: TextRule = {
  forbidden: /[^\w.-]/,
  problem: "is not a bucket's name; leave out any scheme or path",
};

/** The most objects in a stack. It is the largest size that the benchmarks measure. */
export const MOST_OBJECTS = 10_000;
