//! Turns any triangles into closed shells.

/// What to do with a shell that has a boundary.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum OpenShells {
    /// Whichever fits each shell.
    #[default]
    Auto,
    Fill,
    Thicken,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Repair {
    pub open_shells: OpenShells,
    /// Of a thickened sheet. By default it follows the sheet's size.
    pub thickness: Option<f64>,
    /// Whether shells that touch or overlap inside a cell stay separate pieces.
    pub keep_shells_apart: bool,
}

/// What a repair did. All zero for a mesh that was already a solid.
#[derive(Debug, Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Repairs {
    pub seams_welded: u32,
    pub doubled_faces: u32,
    pub faces_flipped: u32,
    pub holes_filled: u32,
    pub sheets_thickened: u32,
    pub shells_merged: u32,
}
