// Keys, the pointer and touches, passed on to the player.

const SCROLLING_KEYS = /^(Space|Arrow|Page|Home$|End$)/;

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch((error) => console.warn(`No full screen: ${error.message}`));
}

/** Listens until `signal` is aborted. */
function connectInput(player, canvas, signal) {
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
  const touch = new TouchControls(player.actions(), (held) => player.set_touched(held));
  const commandKeys = new Set();

  // Browsers allow sound only once a key has gone down, or a click or a tap has been made.
  const allowSound = () => {
    if (navigator.userActivation?.hasBeenActive ?? true) player.allow_sound();
  };

  on(window, "keydown", (event) => {
    allowSound();
    if (event.altKey && event.code === "Enter" && document.fullscreenEnabled) {
      if (!event.repeat) toggleFullScreen();
      return event.preventDefault();
    }
    // A key that is pressed with Ctrl is the browser's, unless that Ctrl is one of the game's keys too.
    const isCommand = /^(Control|Meta)/.test(event.code);
    if ((event.ctrlKey || event.metaKey) && !isCommand && commandKeys.size === 0) return;
    const isGames = player.set_key(event.code, true);
    if (isGames && isCommand) commandKeys.add(event.code);
    if (isGames) touch.show(false);
    if (isGames || SCROLLING_KEYS.test(event.code)) event.preventDefault();
  });
  on(window, "keyup", (event) => {
    commandKeys.delete(event.code);
    if (player.set_key(event.code, false)) event.preventDefault();
  });

  let pointerId = null;
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    on(canvas, type, (event) => {
      const isTouch = event.pointerType === "touch";
      if (type === "pointerdown") {
        canvas.focus();
        canvas.setPointerCapture(event.pointerId);
        if (isTouch) touch.show(true);
      }
      if (type === (isTouch ? "pointerup" : "pointerdown")) allowSound();
      if (isTouch && touch.follow(event)) return;
      if (pointerId !== null && pointerId !== event.pointerId) return;
      const isDown = (event.buttons & 1) !== 0;
      pointerId = isDown ? event.pointerId : null;
      const scale = canvas.width / canvas.getBoundingClientRect().width;
      if (type !== "pointercancel") player.move_pointer(event.clientX * scale, event.clientY * scale);
      player.set_pointer_down(isDown);
    });
  }
  on(canvas, "contextmenu", (event) => event.preventDefault());

  const letGo = () => {
    pointerId = null;
    commandKeys.clear();
    touch.release();
    player.release_input();
  };
  on(window, "blur", letGo);
  on(document, "visibilitychange", () => {
    letGo();
    player.suspend();
  });

  // A page can't start in full screen, so the option follows the browser.
  const tellFullScreen = () => player.set_full_screen(document.fullscreenElement !== null);
  tellFullScreen();
  on(document, "fullscreenchange", tellFullScreen);
  on(document, "fullscreenerror", tellFullScreen);

  element("full-screen").hidden = !document.fullscreenEnabled;
  on(element("full-screen"), "click", () => {
    toggleFullScreen();
    canvas.focus();
  });
}
