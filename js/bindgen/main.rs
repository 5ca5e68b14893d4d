//! `bindgen MODULE.wasm FOLDER NAME` writes the JavaScript glue for a module. It is all that the
//! build needs of the `wasm-bindgen` program, which takes far longer to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).reset_state_function(true);
    Ok(bindgen.generate(folder)?)
}
