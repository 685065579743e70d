// Gives game.js the small part of a widget's model that it uses, over HTTP.

import game from "./game.js";

async function call(action) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(action) };
  const response = await fetch("game", action ? post : {});
  if (!response.ok) throw new RangeError(await response.text());
  return response.json();
}

let view = await call();
let onChange;
// One request at a time, so that fast typing arrives in order.
let queue = Promise.resolve();

function show(next) {
  view = next;
  document.documentElement.lang = view.lang;
  onChange();
}

function showFailure(error) {
  show({ ...view, tone: "bad", message: error instanceof RangeError ? error.message : view.text.offline });
}

const model = {
  get: () => view,
  on: (_event, listener) => (onChange = listener),
  send: (action) => (queue = queue.then(() => call(action)).then(show, showFailure)),
};

game.render({ model, el: document.querySelector("main") });
show(view);
