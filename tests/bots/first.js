// Plays the first legal action. With the argument "hoard", it keeps all the memory that it can get.
const hoard = [];
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type !== "act") return;
    while (process.argv[2] === "hoard") hoard.push(Buffer.alloc(1 << 20, 1));
    console.log(JSON.stringify(message.legal[0]));
  });
