// On-screen controls: a cross for the four directions, and a button for each other action.

class TouchControls {
  static DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

  /** `onChange` is given the places in `actions` of those that are held. */
  constructor(actions, onChange) {
    this.onChange = onChange;
    // What each finger that began on a control now holds.
    this.fingers = new Map();
    this.controls = actions.map((name) => {
      const control = document.createElement("div");
      const isDirection = Object.hasOwn(TouchControls.DIRECTIONS, name);
      control.dataset.action = name;
      control.setAttribute("role", "button");
      control.setAttribute("aria-label", name);
      // A finger works a menu directly.
      control.hidden = name === "confirm";
      control.textContent = isDirection ? "" : name;
      element(isDirection ? "cross" : "buttons").append(control);
      return control;
    });
    this.show(matchMedia("(pointer: coarse)").matches);
  }

  show(isShown) {
    element("touch").hidden = !isShown;
  }

  /** Says whether the finger is the controls', and so not the game's pointer. */
  follow(event) {
    const isKnown = this.fingers.has(event.pointerId);
    if (event.type === "pointerup" || event.type === "pointercancel") {
      this.fingers.delete(event.pointerId);
    } else if (isKnown || event.type === "pointerdown") {
      const held = this.under(event.clientX, event.clientY, isKnown);
      if (isKnown || held.length > 0) this.fingers.set(event.pointerId, held);
    }
    this.report();
    return isKnown || this.fingers.has(event.pointerId);
  }

  release() {
    this.fingers.clear();
    this.report();
  }

  report() {
    const held = [...this.fingers.values()].flat();
    this.controls.forEach((control, index) => control.classList.toggle("held", held.includes(index)));
    this.onChange(held);
  }

  /** The cross goes by the thumb's angle, so it has diagonals. A thumb that slides gets more room. */
  under(x, y, isSliding) {
    const offset = (box, reach) => {
      const { left, top, width, height } = box.getBoundingClientRect();
      const across = [(x - left) / width * 2 - 1, (y - top) / height * 2 - 1];
      return Math.hypot(...across) <= reach ? across : null;
    };
    const onCross = offset(element("cross"), isSliding ? 1.5 : 1.15);
    const isHeld = (control) => {
      if (control.parentElement.id !== "cross") return offset(control, 1.15) !== null;
      if (!onCross) return false;
      const [toX, toY] = TouchControls.DIRECTIONS[control.dataset.action];
      const along = onCross[0] * toX + onCross[1] * toY;
      return along > Math.max(0.15, 0.5 * Math.hypot(...onCross));
    };
    return this.controls.flatMap((control, index) => (isHeld(control) ? [index] : []));
  }
}
