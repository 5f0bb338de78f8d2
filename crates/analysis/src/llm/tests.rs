use super::{cells, investigation, planning, reading, studies, writing};
use inquest_inference::llm::{decode, schema_of};

/// Whatever `decode` accepts must deserialize as the task's reply.
#[test]
fn fuzz_answers() {
    fn fits<T: schemars::JsonSchema + serde::de::DeserializeOwned + 'static>() -> Box<dyn Fn(&str)>
    {
        let schema = schema_of::<T>();
        Box::new(move |text| {
            decode(text, &schema).into_iter().for_each(|it| drop(T::deserialize(it).unwrap()));
        })
    }
    let tasks = [
        fits::<cells::Cells>(),
        fits::<investigation::Reply>(),
        fits::<planning::Plan>(),
        fits::<reading::Verdicts>(),
        fits::<studies::Appraisals>(),
        fits::<writing::Text>(),
    ];
    inquest_fuzz::run_on_text("model_answers", &[], |text| {
        tasks.iter().for_each(|fits| fits(text))
    });
}
