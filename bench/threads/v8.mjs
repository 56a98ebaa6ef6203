// Times the bindings named on the command line, in turns, and prints what main.go's samples hold.

import { pathToFileURL } from "node:url";

const [rounds, threads, groups, ...paths] = process.argv.slice(2);
const builds = [];
for (const path of paths) {
  const k = await (await import(pathToFileURL(path))).load({ threads: Number(threads) });
  const output = k.memory.copy(new Int32Array(1 << 20));
  const run = () => (groups === "0" ? k.kernel(output) : k.kernel({ output }, Number(groups)));
  builds.push({ k, output, run, wall: Infinity, cpu: Infinity });
}
for (let round = 0; round < Number(rounds); round++) {
  for (const build of builds) {
    const [cpu, wall] = [process.cpuUsage(), process.hrtime.bigint()];
    build.run();
    const { user, system } = process.cpuUsage(cpu);
    build.wall = Math.min(build.wall, Number(process.hrtime.bigint() - wall));
    build.cpu = Math.min(build.cpu, 1000 * (user + system));
  }
}
const samples = builds.map(({ k, output, wall, cpu }) => {
  const sum = k.memory.view(Int32Array, output).reduce((sum, x) => (Math.imul(sum, 31) + x) | 0, 0);
  return { wall, cpu, sum };
});
console.log(JSON.stringify(samples));
