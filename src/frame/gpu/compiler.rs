//! Compiles what the first picture needs at once, and the rest ahead of need.
//!
//! No pipeline varies by planet or by scene, so none compiles in an encounter or in the middle of a
//! hop. In a browser and on macOS compiling blocks the frame, so there they go one to a frame.

use std::collections::{HashMap, VecDeque};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::*,
        renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
        texture::FallbackImage,
    },
    shader::ShaderCacheError,
};

use super::{HDR_FORMAT, Half, Pipelines, Shaders, rehearsal::rehearse};

/// A pipeline for any format of target. Its shaders see `TONED` defined unless that is half floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Program(usize);

/// What a program will write to.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The window, or a texture of its format.
    Display,
    /// A texture of this format.
    Texture(TextureFormat),
}

#[derive(Resource, Default)]
struct Programs {
    templates: Vec<PipelineDescriptor>,
    /// The cache's number for each pipeline that it has been given.
    queued: HashMap<(Program, TextureFormat), usize>,
    /// Those of them that have yet to compile.
    compiling: Vec<usize>,
    /// What has yet to be compiled ahead of need, for each half.
    ahead: [VecDeque<(Program, Target)>; 2],
}

/// Declares programs, and turns them into pipelines.
#[derive(SystemParam)]
pub struct Compiler<'w> {
    /// Bevy's cache, which also holds the layouts of bind groups.
    pub cache: ResMut<'w, PipelineCache>,
    /// The shaders that a program may name.
    pub shaders: ResMut<'w, Shaders>,
    programs: ResMut<'w, Programs>,
    pipelines: Res<'w, Pipelines>,
}

impl Compiler<'_> {
    /// Declares a program that draws, with each half that uses it and what it draws to there.
    pub fn declare(
        &mut self,
        template: RenderPipelineDescriptor,
        uses: &[(Half, Target)],
    ) -> Program {
        self.add(PipelineDescriptor::RenderPipelineDescriptor(template.into()), uses)
    }

    /// Declares a compute program, as [`Self::declare`] does one that draws.
    pub fn declare_compute(
        &mut self,
        template: ComputePipelineDescriptor,
        uses: &[(Half, Target)],
    ) -> Program {
        self.add(PipelineDescriptor::ComputePipelineDescriptor(template.into()), uses)
    }

    fn add(&mut self, template: PipelineDescriptor, uses: &[(Half, Target)]) -> Program {
        let program = Program(self.programs.templates.len());
        self.programs.templates.push(template);
        for &(half, target) in uses {
            let ahead = &mut self.programs.ahead[half as usize];
            // The bake's recipes are far slower to compile, and would freeze the picture as it fades in.
            match target {
                Target::Display => ahead.push_front((program, target)),
                Target::Texture(_) => ahead.push_back((program, target)),
            }
        }
        program
    }

    /// Says that a camera draws to `format`. The first to do so decides what is compiled ahead.
    pub fn note_display(&self, format: TextureFormat) {
        self.pipelines.progress().display_format.get_or_insert(format);
    }

    /// The pipeline of `program` for `format`, unless it is still compiling on another thread.
    pub fn pipeline(&mut self, program: Program, format: TextureFormat) -> Option<&Pipeline> {
        let known = self.programs.queued.get(&(program, format)).copied();
        let number = known.unwrap_or_else(|| self.queue(program, format));
        match self.state(number) {
            CachedPipelineState::Ok(pipeline) => Some(pipeline),
            _ => None,
        }
    }

    fn load_shaders(&mut self, program: Program) {
        let shader = match &self.programs.templates[program.0] {
            // Both stages are always in one file.
            PipelineDescriptor::RenderPipelineDescriptor(template) => &template.vertex.shader,
            PipelineDescriptor::ComputePipelineDescriptor(template) => &template.shader,
        };
        self.shaders.load(shader, &mut self.cache);
    }

    fn queue(&mut self, program: Program, format: TextureFormat) -> usize {
        self.load_shaders(program);
        let number = match &self.programs.templates[program.0] {
            PipelineDescriptor::RenderPipelineDescriptor(template) => {
                self.cache.queue_render_pipeline(specialize(*template.clone(), format)).id()
            }
            PipelineDescriptor::ComputePipelineDescriptor(template) => {
                self.cache.queue_compute_pipeline(*template.clone()).id()
            }
        };
        self.programs.queued.insert((program, format), number);
        self.programs.compiling.push(number);
        self.cache.process_queue();
        number
    }

    fn state(&self, number: usize) -> &CachedPipelineState {
        &self.cache.pipelines().nth(number).expect("the cache has it").state
    }
}

fn specialize(
    mut descriptor: RenderPipelineDescriptor,
    format: TextureFormat,
) -> RenderPipelineDescriptor {
    let fragment = descriptor.fragment.as_mut().expect("every draw has a colour");
    fragment.targets.iter_mut().flatten().for_each(|target| target.format = format);
    // With the same definitions, the two stages share one module.
    for definitions in [&mut descriptor.vertex.shader_defs, &mut fragment.shader_defs] {
        definitions.extend((format != HDR_FORMAT).then(|| "TONED".into()));
    }
    descriptor
}

pub(super) fn plugin(app: &mut App) {
    let pipelines = Pipelines::default();
    let systems = (compile_ahead, report_progress).chain().in_set(RenderSystems::Cleanup);
    app.insert_resource(pipelines.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(pipelines)
        .init_resource::<Programs>()
        .add_systems(Render, systems);
}

/// Compiles one more pipeline, or starts all of them if they turn out to compile on other threads.
fn compile_ahead(
    mut compiler: Compiler,
    (gpu, device, queue): (Res<RenderAdapterInfo>, Res<RenderDevice>, Res<RenderQueue>),
    blank: Res<FallbackImage>,
) {
    let progress = compiler.pipelines.progress();
    let is_due = progress.is_ahead && progress.has_shown;
    let (Some(display), wanted) = (progress.display_format.filter(|_| is_due), progress.wanted)
    else {
        return;
    };
    drop(progress);
    let format_of = |target| if let Target::Texture(format) = target { format } else { display };
    let next = |programs: &mut Programs| loop {
        let (program, target) =
            programs.ahead[..=wanted as usize].iter_mut().find_map(VecDeque::pop_front)?;
        if !programs.queued.contains_key(&(program, format_of(target))) {
            return Some((program, format_of(target)));
        }
    };
    let Some((program, format)) = next(&mut compiler.programs) else { return };
    match compiler.pipeline(program, format) {
        None => {
            let rest = Vec::from_iter(std::iter::from_fn(|| next(&mut compiler.programs)));
            // Loading a shader waits for every thread that is compiling one, so that goes first.
            rest.iter().for_each(|(program, _)| compiler.load_shaders(*program));
            rest.iter().for_each(|(program, format)| _ = compiler.pipeline(*program, *format));
        }
        Some(Pipeline::RenderPipeline(pipeline)) if gpu.backend == wgpu::Backend::Gl => {
            let pipeline = pipeline.clone();
            let number = compiler.programs.queued[&(program, format)];
            let descriptor =
                compiler.cache.get_render_pipeline_descriptor(CachedRenderPipelineId::new(number));
            rehearse((&pipeline, descriptor), format, (&device, &queue, &compiler.cache), &blank);
        }
        Some(_) => {}
    }
}

fn report_progress(mut compiler: Compiler) {
    use ShaderCacheError::{CreateShaderModule, ProcessShaderError};
    compiler.cache.process_queue();
    let mut compiling = std::mem::take(&mut compiler.programs.compiling);
    compiling.retain(|number| match compiler.state(*number) {
        CachedPipelineState::Ok(_) => false,
        CachedPipelineState::Err(error @ (ProcessShaderError(_) | CreateShaderModule(_))) => {
            compiler.pipelines.progress().failure = Some(error.to_string());
            true
        }
        _ => true,
    });
    if compiling.is_empty() {
        let mut progress = compiler.pipelines.progress();
        progress.has_drawn = progress.display_format.is_some();
        let halves = [Half::Voyage, Half::Zoom].into_iter();
        progress.compiled =
            halves.take_while(|half| compiler.programs.ahead[*half as usize].is_empty()).last();
    }
    compiler.programs.compiling = compiling;
}
