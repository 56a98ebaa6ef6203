// Prints the licences of Lanewise and of everything that its builds bundle. build.sh runs this in
// Node, from the root of the checkout, and the site serves the output as licences.txt.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function go(args: string[], env = {}): string[] {
  const printed = execFileSync("go", args, { encoding: "utf8", env: { ...process.env, ...env } });
  return printed.split("\n").filter(Boolean);
}

/** The directory of each bundled work, by its name. */
const directories = new Map<string, string>();

function addModules(programs: string[], env = {}): void {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}";
  for (const line of go(["list", "-deps", "-f", format, ...programs], env)) {
    const space = line.indexOf(" ");
    directories.set(line.slice(0, space), line.slice(space + 1));
  }
}

function addPackage(name: string): void {
  if (directories.has(name)) return;
  directories.set(name, join("node_modules", name));
  const { dependencies = {} } = JSON.parse(read("node_modules", name, "package.json"));
  Object.keys(dependencies).forEach(addPackage);
}

function addImportedPackages(directory: string): void {
  const { devDependencies } = JSON.parse(read("package.json"));
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" });
  const code = files.filter((file) => file.endsWith(".ts")).map((file) => read(directory, file));
  for (const name of Object.keys(devDependencies)) {
    if (code.some((text) => text.includes(`"${name}"`))) addPackage(name);
  }
}

function licenceIn(directory: string): string {
  const files = readdirSync(directory).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${directory} has no licence file`);
  return files.map((file) => read(directory, file).trim()).join("\n\n");
}

directories.set("Lanewise", ".");
// Some systems put Go's licence elsewhere, and its extra libraries have the same one.
addModules(["./cmd/lanewise"]);
directories.set("Go", directories.get("golang.org/x/sys") ?? "");
addModules(["./playground/page", "./playground/worker"], { GOOS: "js", GOARCH: "wasm" });
addImportedPackages("playground/web");

const namesByLicence = new Map<string, string[]>();
for (const [name, directory] of directories) {
  const licence = licenceIn(directory);
  namesByLicence.set(licence, [...(namesByLicence.get(licence) ?? []), name]);
}
const rule = "=".repeat(78);
for (const [licence, names] of namesByLicence) {
  console.log([rule, ...names, rule, "", licence, ""].join("\n"));
}
