//! Headless Chromium, worked through its DevTools protocol over a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use base64::prelude::*;
use image::RgbaImage;
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(120);
/// Chromium reads the protocol from descriptor 3 and writes it to 4. As root it runs only with no sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
    exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 0</dev/null 1>/dev/null 2>/dev/null"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
    --no-first-run --disable-quic --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    /// The console's plain lines.
    pub printed: Vec<String>,
    pub errors: Vec<String>,
    pub requested: Vec<String>,
}

impl Browser {
    pub fn start(profile: &Path, flags: &[&str]) -> Self {
        let mut launch = Command::new("sh");
        launch.args(["-c", LAUNCH, "sh"]).args(FLAGS.split(' ')).args(flags);
        launch.arg(format!("--user-data-dir={}", profile.display())).arg("about:blank");
        let mut process = launch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, messages) = mpsc::channel();
        let parts = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || {
            parts.map(|it| serde_json::from_slice(&it).unwrap()).try_for_each(|it| sender.send(it))
        });
        let (printed, errors, requested) = Default::default();
        let mut browser =
            Self { process, messages, session: None, calls: 0, printed, errors, requested };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        );
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{call}\0").unwrap();
        loop {
            let message =
                self.messages.recv_timeout(PATIENCE).expect("`make test` installs Chromium");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].clone();
            }
            let about = &message["params"];
            match message["method"].as_str().unwrap_or_default() {
                "Runtime.consoleAPICalled" if about["type"] == "log" => {
                    self.printed.push(about["args"][0]["value"].as_str().unwrap().into());
                }
                "Runtime.consoleAPICalled" if about["type"] == "error" => {
                    self.errors.push(about["args"].to_string())
                }
                "Runtime.exceptionThrown" => self.errors.push(about.to_string()),
                "Log.entryAdded" if about["entry"]["level"] == "error" => {
                    self.errors.push(about.to_string())
                }
                "Network.requestWillBeSent" => {
                    self.requested.push(about["request"]["url"].as_str().unwrap().into())
                }
                _ => {}
            }
        }
    }

    /// `size` is in CSS pixels.
    pub fn open(&mut self, url: &str, size: [u32; 2], pixel_ratio: f64) {
        let screen = json!({ "width": size[0], "height": size[1], "deviceScaleFactor": pixel_ratio, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call("Page.navigate", json!({ "url": url }));
    }

    /// Null if the script throws.
    pub fn value(&mut self, script: &str) -> Value {
        let call = json!({ "expression": script, "returnByValue": true });
        self.call("Runtime.evaluate", call)["result"]["value"].clone()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < PATIENCE, "waited in vain for {what}: {:?}", self.errors);
            thread::sleep(Duration::from_millis(30));
            // It brings the console up to date.
            self.value("0");
        }
    }

    pub fn key(&mut self, kind: &str, code: &str, number: u32) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({ "type": kind, "code": code, "windowsVirtualKeyCode": number }),
        );
    }

    /// `fingers` are all that are down.
    pub fn touch(&mut self, kind: &str, fingers: &[&Value]) {
        let points = Vec::from_iter(
            (0..).zip(fingers).map(|(id, at)| json!({ "id": id, "x": at[0], "y": at[1] })),
        );
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    /// It is left in `target/tmp` under `name`, to be looked at.
    pub fn screenshot(&mut self, name: &str) -> RgbaImage {
        let png = BASE64_STANDARD
            .decode(self.call("Page.captureScreenshot", json!({}))["data"].as_str().unwrap())
            .unwrap();
        std::fs::write(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")), &png).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
