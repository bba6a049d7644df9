//! Fitting the camera's picture in a window.

use belfry_render::View;
use belfry_runtime::CameraView;
use glam::DVec2;

/// Where the camera's picture starts in a window of so many pixels, and what it shows. Before the
/// Camera's own Zoom, each unit gets the same whole number of pixels, unless the window is too small to give it one.
pub fn letterbox(camera: CameraView, own_zoom: f64, window: DVec2) -> (DVec2, View) {
    let fit = (window / camera.size).min_element() / own_zoom;
    // Dividing by the Zoom may leave a whole number just short.
    let zoom = own_zoom * if fit >= 1.0 - 1e-9 { (fit + 1e-9).floor() } else { fit };
    let size = (camera.size * zoom).round().min(window);
    (((window - size) / 2.0).floor(), View { center: camera.center, zoom, size: size.as_uvec2() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_grows_by_whole_pixels_and_stays_in_the_middle() {
        let camera = CameraView { center: DVec2::ZERO, size: DVec2::new(640.0, 360.0) };
        for (window, corner, zoom) in [
            ([1280.0, 720.0], [0.0, 0.0], 2.0),
            ([1367.0, 768.0], [43.0, 24.0], 2.0),
            ([3440.0, 1440.0], [440.0, 0.0], 4.0),
            ([320.0, 400.0], [0.0, 110.0], 0.5),
        ] {
            let (found, view) = letterbox(camera, 1.0, window.into());
            assert_eq!((found, view.zoom), (corner.into(), zoom), "in {window:?}");
            assert_eq!(view.size.as_dvec2(), camera.size * zoom);
        }
    }
}
