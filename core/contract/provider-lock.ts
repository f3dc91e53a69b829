/**
 * Terraform's file of provider versions and checksums. Terraform reads it in a stack's folder, which is not committed, so
 * `lock-providers` writes it to the project's folder and synth copies it to each stack's.
 */
export const PROVIDER_LOCK_FILE = ".terraform.lock.hcl";
