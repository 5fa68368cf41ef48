// A bot for either game that speaks the bot protocol. It always makes the middle one of its moves.
//
// tilesleuth arena davinci "cmd:node examples/my_bot.js" novice

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const { legal } = JSON.parse(line); // also has "seat" and "record"
    console.log(JSON.stringify({ move: legal[Math.floor(legal.length / 2)] }));
  }
});
