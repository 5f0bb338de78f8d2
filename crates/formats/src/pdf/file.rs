//! An open PDF file, and access to its objects.

use inquest_common::text::one_line;
use pdf_oxide::PdfDocument;
use pdf_oxide::encryption::EncryptionHandler;
use pdf_oxide::object::Object;

const ENCRYPTED: &str = "it is encrypted; save a copy without the password";

pub struct File {
    pub pdf: PdfDocument,
    /// The library decrypts pages, fonts and images, but gives no access to other streams.
    decryption: Option<EncryptionHandler>,
}

impl File {
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        let pdf = PdfDocument::from_bytes(bytes).map_err(damaged)?;
        // Many files are encrypted only to restrict printing, and open with no password.
        if pdf.is_encrypted() && !pdf.authenticate(b"").unwrap_or(false) {
            return Err(ENCRYPTED.into());
        }
        let file = Self { pdf, decryption: None };
        Ok(Self { decryption: file.decryption(), ..file })
    }

    fn decryption(&self) -> Option<EncryptionHandler> {
        let settings = self.entry(self.pdf.trailer(), "Encrypt")?;
        let ids = self.entry(self.pdf.trailer(), "ID");
        let id = ids.as_ref().and_then(|ids| ids.as_array()?.first()?.as_string());
        let settings = self.pdf.resolve_references(&settings, 2).ok()?;
        let mut handler = EncryptionHandler::new(&settings, id.unwrap_or_default().into()).ok()?;
        handler.authenticate(b"").ok()?.then_some(handler)
    }

    pub fn resolve(&self, object: &Object) -> Option<Object> {
        self.pdf.resolve_object(object).ok()
    }

    pub fn entry(&self, dictionary: &Object, key: &str) -> Option<Object> {
        self.resolve(dictionary.as_dict()?.get(key)?)
    }

    /// An entry that is an array of numbers.
    pub fn numbers(&self, dictionary: &Object, key: &str) -> Option<Vec<f32>> {
        let number = |it: &Object| it.as_real().or(it.as_integer().map(|it| it as f64));
        self.entry(dictionary, key)?.as_array()?.iter().map(|it| Some(number(it)? as f32)).collect()
    }

    /// The decoded data of the stream that `reference` points to.
    pub fn stream(&self, reference: &Object) -> pdf_oxide::Result<Vec<u8>> {
        let stream = self.pdf.resolve_object(reference)?;
        let Some((handler, id)) = self.decryption.as_ref().zip(reference.as_reference()) else {
            return stream.decode_stream_data();
        };
        let (number, generation) = (id.id, id.r#gen.into());
        let decrypt = |data: &[u8]| handler.decrypt_stream(data, number, generation);
        stream.decode_stream_data_with_decryption(Some(&decrypt), number, generation)
    }

    /// A field of the file's description, such as `Title`.
    pub fn info(&self, name: &str) -> Option<String> {
        let value = self.entry(&self.entry(self.pdf.trailer(), "Info")?, name)?;
        let text = pdf_oxide::optional_content::decode_pdf_text_string(value.as_string()?);
        Some(one_line(&text)).filter(|text| !text.is_empty())
    }
}

pub fn damaged(error: pdf_oxide::Error) -> String {
    match error {
        pdf_oxide::Error::EncryptedPdf => ENCRYPTED.into(),
        _ => {
            // What follows the cause is for the library's own developers.
            let message = one_line(&error.to_string());
            let cause = Vec::from_iter(message.split(": ").take(2)).join(": ");
            format!("it is damaged ({cause}); get a new copy")
        }
    }
}
