// Playing the game, or replaying one of its takes.

function attach(player, canvas) {
  try {
    player.attach(canvas);
  } catch (cause) {
    throw new Failure("This game needs WebGL 2, which is missing or turned off in this browser.", { cause });
  }
}

/** One of the canvas's pixels lies on one of the screen's, at any zoom. */
function fit(canvas) {
  const ratio = window.devicePixelRatio;
  const size = [innerWidth, innerHeight].map((length) => Math.floor(length * ratio + 0.01));
  [canvas.style.width, canvas.style.height] = size.map((length) => `${length / ratio}px`);
  return size;
}

async function play(files) {
  const canvas = element("game");
  const player = new wasm_bindgen.Player(files);
  const listening = new AbortController();
  attach(player, canvas);
  connectInput(player, canvas, listening.signal);
  canvas.focus({ preventScroll: true });

  const context = canvas.getContext("webgl2");
  let isAttached = true;
  canvas.addEventListener("webglcontextlost", (event) => {
    // Otherwise the browser never gives it back.
    event.preventDefault();
    player.detach();
    isAttached = false;
  }, { signal: listening.signal });

  try {
    for (;;) {
      const milliseconds = await new Promise(requestAnimationFrame);
      if (document.hidden || context.isContextLost()) continue;
      if (!isAttached) attach(player, canvas);
      isAttached = true;
      try {
        const wasFull = player.wants_full_screen();
        player.frame(milliseconds / 1000, ...fit(canvas));
        if (player.wants_full_screen() !== wasFull && document.fullscreenEnabled) toggleFullScreen();
      } catch (error) {
        if (!context.isContextLost()) throw error;
      }
      if (player.has_quit()) {
        listening.abort();
        player.suspend();
        return showMessage("The game has ended. Load the page again to play on.", "");
      }
      if (!element("cover").hidden) {
        element("cover").hidden = true;
        performance.mark("first frame");
      }
    }
  } catch (error) {
    listening.abort();
    if (!(error instanceof WebAssembly.RuntimeError)) player.suspend();
    throw error;
  }
}

async function replay(files, take) {
  const run = new wasm_bindgen.TakeReplay(files, take);
  element("progress").removeAttribute("value");
  let result;
  while (!(result = run.run(600))) await new Promise((resolve) => setTimeout(resolve));
  element("progress").hidden = true;
  document.title = element("message").textContent = result;
}

const take = new URLSearchParams(location.search).get("take");
load().then((files) => (take === null ? play(files) : replay(files, take))).catch(showFailure);
