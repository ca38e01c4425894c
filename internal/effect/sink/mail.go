package sink

var mails = []Sink{
	provider(Mail, "api.sendgrid.com", `i?sendgrid\w*`),
	{Kind: Mail, Host: "api.sendgrid.com", calls: `sendgrid.*\.(api|makerequest)$`},
	provider(Mail, "api.mailgun.net", `mailgun\w*`),
	provider(Mail, "api.postmarkapp.com", `postmark\w*`),
	provider(Mail, "api.resend.com", `resend`),
	provider(Mail, "mandrillapp.com", `mailchimp\w*|mandrill\w*`),
	provider(Mail, "api.mailjet.com", `(node-)?mailjet\w*`),
	provider(Mail, "api.sparkpost.com", `sparkpost`),
	provider(Mail, "api.brevo.com", `getbrevo|sendinblue|sib_api_v3_sdk`),
	provider(Mail, "email.amazonaws.com", `client-ses(v2)?|ses(v2)?|ses(v2)?client|i?amazonsimpleemailservice\w*`),

	{Kind: Mail, Addressed: true, calls: `^net/smtp\.(SendMail|Dial|NewClient)$|^smtplib\.SMTP(_SSL)?$|(^|\.)Net\.SMTP\.start$|smtpclient\.connect(async)?$`},
	{Kind: Mail, calls: `(gomail|go-mail|jordan-wright/email|go-simple-mail).*\.(DialAndSend\w*|Send\w*)$`},
	{Kind: Mail, calls: `^(nodemailer|emailjs|@nestjs-modules/mailer)\b.*\.send(mail|async)?$`},
	{Kind: Mail, Setting: "MAIL_SERVER", calls: `^flask_mail\b.*\.send(_message)?$`},
	{Kind: Mail, calls: `^(smtplib|aiosmtplib|fastapi_mail|emails|yagmail)\b.*\.send(mail|_message)?$`},
	{Kind: Mail, Setting: "EMAIL_HOST", calls: `^django\.core\.mail\b.*\.(send\w*|mail_admins|mail_managers)$|\.email_user$|^django\.contrib\.auth\..*PasswordReset(View|Form)\.(save|as_view)$`},
	{Kind: Mail, calls: `\.(deliver_(now|later)!?|send_(confirmation|reset_password|unlock)_instructions)$|^(Mail|Pony)\b.*\.(deliver!?|mail)$|(mailer\w*|mail)\..*\bdeliver!?$`},
	{Kind: Mail, calls: `(mailsender(impl)?|mail\.Transport|^Transport|commons\.mail\.\w+)\.send(message)?$`},
	{Kind: Mail, calls: `(smtpclient|iemailsender|fluentemail\b.*)\.send\w*$`},
	{Kind: Mail, calls: `^(mail|wp_mail|mb_send_mail)$|(^|facades\.)(Mail|Notification)\.(.*\.)?(send|sendnow|queue|later|raw|html|notify)$|(phpmailer|mailerinterface|swift_mailer|mailer\.mailer)\.send$`},
	{Kind: Mail, calls: `^(illuminate\b.*|notifiable)\.(notify(now)?|send\w+notification)$|facades\.password\.sendresetlink$`},
}
