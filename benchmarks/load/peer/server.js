// boardgame.io with the least game that two can take turns at, kept in memory. It prints its port.
const { Server } = require("boardgame.io/server");

const count = {
  name: "count",
  setup: () => ({ total: 0 }),
  moves: { add: ({ G }) => void G.total++ },
  turn: { minMoves: 1, maxMoves: 1 },
};

const { app } = Server({ games: [count], origins: false });
app.server.listen(0, "127.0.0.1", () => console.log(app.server.address().port));
