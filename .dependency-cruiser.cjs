const libraries = "docx|lists|template|typeset|pdf|einvoice";
const contractsWithZod =
  "^shared/contracts/(app/alerts|app/integrations|email-address|layout|mail-addresses|said-schema|seen-state|warning-schema)\\.ts$";

/** A rule that the modules under `from` import nothing of the project but what is under `allowed`. */
const only = (name, from, allowed) => ({
  name,
  severity: "error",
  from: { path: `^${from}/` },
  to: { path: "^(shared|functions|infra|test)/", pathNot: `^(${from}|${allowed})/` },
});

module.exports = {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "no-cycles-between-features",
      severity: "error",
      scope: "folder",
      from: { path: "^shared/features/[^/]+$" },
      to: { path: "^shared/features/", circular: true },
    },
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
    only("contracts-stand-alone", "shared/contracts", "shared/contracts"),
    only("libraries-are-pure", `shared/(${libraries})`, "shared/contracts"),
    only("ports-know-no-adapter", "shared/ports", `shared/(contracts|${libraries})`),
    only("kernel-knows-no-feature", "shared/kernel", "shared/(contracts|ports)"),
    only("features-use-ports", "shared/features", "shared/(contracts|ports|kernel)"),
    only("adapters-know-no-feature", "shared/adapters", `shared/(contracts|ports|${libraries})`),
    only("shared-knows-no-function", "shared", "shared"),
    only("web-imports-only-contracts", "functions/web", "shared/contracts"),
    {
      name: "web-loads-no-zod",
      comment: "Zod compiles code at run time, which the content security policy forbids. Import only types from it.",
      severity: "error",
      from: { path: "^(functions/web|shared/contracts)/", pathNot: contractsWithZod },
      to: { path: ["node_modules/zod/", contractsWithZod], dependencyTypesNot: ["type-only"] },
    },
    {
      name: "ports-load-no-library",
      severity: "error",
      from: { path: "^shared/ports/" },
      to: { path: `^shared/(${libraries})/`, dependencyTypesNot: ["type-only"] },
    },
    {
      name: "features-meet-at-their-index",
      severity: "error",
      from: { path: "^(shared/features/[^/]+|shared/runtime|functions)/" },
      to: { path: "^shared/features/", pathNot: ["^$1/", "^shared/features/[^/]+/index\\.ts$"] },
    },
    {
      name: "libraries-meet-at-their-index",
      severity: "error",
      from: { path: "^(shared/[^/]+|functions)/" },
      to: { path: `^shared/(${libraries})/`, pathNot: ["^$1/", "^shared/[^/]+/index\\.ts$"] },
    },
    {
      name: "only-the-aws-adapter-uses-the-aws-sdk",
      severity: "error",
      from: { path: "^(shared|functions)/", pathNot: "^shared/adapters/aws/" },
      to: { path: "node_modules/@aws-sdk/" },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: "specify",
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
