// Tests talk to loopback only, so every tool's call home is switched off.
Object.assign(process.env, {
  CHECKPOINT_DISABLE: "1",
  DISABLE_VERSION_CHECK: "1",
  AWS_EC2_METADATA_DISABLED: "true",
});

// Terraform, its providers and kubectl are short-lived, and save a tenth of their time by collecting garbage less often.
process.env.GOGC ??= "400";

// An engine starts its providers nine times in a plan. These spare it a key pair for each start, and their trace logs.
process.env.TF_DISABLE_PLUGIN_TLS ??= "1";
process.env.TF_LOG_SDK ??= "off";
