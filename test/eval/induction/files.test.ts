import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { loadDataset } from "../../../eval/induction/datasets.ts";
import { argumentsOf, readExamples } from "../../../eval/induction/examples-file.ts";
import { readText, upstreamFile } from "../../../eval/induction/files.ts";
import { describeNeeding, findProgram } from "../../support/needs.ts";
import { examples, useFiles } from "./support.ts";

const { folder, write } = useFiles();

describe("datasets", () => {
  test("List Functions holds lists inside strings, and a fault names its line", async () => {
    const line = JSON.stringify({
      idx: 4,
      train: [{ input: "[1, 2]", output: "[2]" }],
      test: [{ input: "[]", output: "[]" }],
    });
    expect(await loadDataset("list-functions", write("a.jsonl", line))).toEqual([
      { id: "4", train: examples([[1, 2], [2]]), test: examples([[], []]) },
    ]);
    await expect(
      loadDataset("list-functions", write("b.jsonl", `${line}\n${line.replace("[2]", "[2")}`)),
    ).rejects.toThrow("line 2");
  });

  test("Playgol drops comments and short tasks, and splits ten pairs five and five", async () => {
    const pairs = ["a=>", " b => c => d", ...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `x${n} => ${n}`)];
    const [task, ...others] = await loadDataset(
      "playgol",
      write("probs.txt", ["# note", "%p7", "% hint => secret", ...pairs, "%p9", "e => f"].join("\r\n")),
    );
    expect([task.id, task.train.length, task.test.length, others]).toEqual(["p7", 5, 5, []]);
    expect([...task.train, ...task.test]).toEqual(expect.arrayContaining(examples(["a", ""], ["b", "c"], ["x8", "8"])));
  });

  test("MBPP+ says how to get it", () => expect(loadDataset("mbpp")).rejects.toThrow("derive-mbpp.py"));

  test("a download is made once, and a failed or broken one leaves nothing behind", async () => {
    process.env.XDG_CACHE_HOME = folder;
    const paths: string[] = [];
    const server = createServer((request, response) => {
      const attempt = paths.push(request.url);
      if (attempt === 1) response.writeHead(404).end();
      else if (attempt === 2) response.writeHead(200, { "content-length": 99 }).write("ha", () => response.destroy());
      else response.end("whole");
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const get = () => upstreamFile("o/r/c/[1,2].csv", `http://127.0.0.1:${(server.address() as any).port}`);
    try {
      await expect(get()).rejects.toThrow(/404.*--file/);
      await expect(get()).rejects.toThrow("Cannot download");
      expect([await readText(await get()), await readText(await get())]).toEqual(["whole", "whole"]);
      expect(paths).toEqual(Array(3).fill("/o/r/c/%5B1,2%5D.csv"));
    } finally {
      server.close();
      server.closeAllConnections();
    }
  });
});

describeNeeding("Python", findProgram("python3"))("deriving MBPP+", () => {
  test("keeps the tasks whose outputs are JSON and vary", async () => {
    const plus_input = Array.from({ length: 20 }, (_, n) => [[n, 1]]);
    const task = (body) =>
      JSON.stringify({
        task_id: body,
        entry_point: "g",
        atol: 0,
        base_input: [[[]]],
        plus_input,
        canonical_solution: `def g(xs):\n  return ${body}`,
      });
    const release = write("MbppPlus.jsonl.gz", gzipSync(["tuple(xs)", "xs.pop(0)", "7"].map(task).join("\n")));
    const tasks = await loadDataset(
      "mbpp",
      write("mbpp.jsonl", execFileSync("python3", ["scripts/derive-mbpp.py", release])),
    );
    expect(tasks.map(({ id, train, test }) => [id, train.length, test.length])).toEqual([["1", 8, 6]]);
    for (const { args, output } of tasks[0].train) expect(args).toEqual([[output, 1]]);
  });
});

describe("a user's examples", () => {
  test.each([
    ["pairs.txt", "# names\r\nZoë, 7 => 7\r\n\r\nAl, 12=>12\r\n"],
    ["arrows.txt", "Zoë, 7 → 7\nAl, 12 -> 12"],
    ["pairs.csv", '\uFEFFinput,output\n"Zoë, 7",7\n"Al, 12",12\n'],
    ["saved.CSV", "My examples;\n;\nOutput;Name\n7;Zoë, 7\n\n12;Al, 12\n"],
    ["wide.tsv", Buffer.from("\uFEFFin\tout\nZoë, 7\t7\nAl, 12\t12", "utf16le")],
    ["pairs.json", '[{"input":"Zoë, 7","output":"7"},{"input":"Al, 12","output":"12"}]'],
    ["pairs.jsonl", '{"input":"Zoë, 7","output":"7"}\n{"input":"Al, 12","output":"12"}'],
  ])("are the same from %s", async (name, content) => {
    expect(await readExamples(write(name, content))).toEqual(examples(["Zoë, 7", "7"], ["Al, 12", "12"]));
  });

  test("are numbers and lists when every column is, and new inputs are read alike", async () => {
    const read = await readExamples(write("sums.csv", 'xs,n,out\n"[1,2]",1,2\n[],2,0.5'));
    expect(read).toEqual([
      { args: [[1, 2], 1], output: 2 },
      { args: [[], 2], output: 0.5 },
    ]);
    expect(argumentsOf("[[4], 2]", read)).toEqual([[4], 2]);
    expect(() => argumentsOf('["4", 2]', read)).toThrow("expected [number[], number]");
  });

  test.each([
    ["one.txt", "a => b", "at least two"],
    ["broken.txt", "a => b\nc d", "line 2"],
    ["clash.txt", "a => b\na => c", 'both "b" and "c"'],
    ["long.txt", `a => b\n${"c".repeat(20_000)} => d`, "longer than"],
    ["ragged.csv", "in,out\na,b\nc,d,e", "number of cells"],
    ["shape.json", "{}", "expected a JSON array"],
  ])("are refused from %s", (name, content, message) =>
    expect(readExamples(write(name, content))).rejects.toThrow(message),
  );
});
