// Tests talk to loopback only, so every tool's call home is switched off.
Object.assign(process.env, {
  CHECKPOINT_DISABLE: "1",
  DISABLE_VERSION_CHECK: "1",
  AWS_EC2_METADATA_DISABLED: "true",
});
