name: Vietnamese
common: >-
  của và là các những một này đó được không có với để trong khi nếu thì mà rồi hãy đừng bạn họ người đã sẽ đang cũng
  vào từ đến tới trên về sau trước mọi mỗi hoặc nhưng vì bằng phải cần chỉ lại bị nào như
ideas:
  sending: >-
    gửi. gởi. tải_lên đăng_lên đăng_bài đăng_tải đẩy. chuyển_tiếp chuyển_cho chuyển_về chuyển_tới chuyển_đến truyền.
    chia_sẻ đồng_bộ đính_kèm nộp. tuồn. bắn. báo_về gọi_về đưa_lên cung_cấp công_bố phát_tán rò_rỉ nhắn. quăng. đến_tay
  collecting: >-
    đọc. thu_thập thu_gom gom. lấy. trích. trích_xuất sao_chép chép. chụp. quét. lục. rà. tìm. tìm_kiếm nén. nhặt. moi.
    ghi_âm ghi_lại đánh_cắp trộm. cào. vét.
  inserting: >-
    thêm. chèn. nhét. ghi. ghi_vào lưu. cất. gắn. nhúng. cấy. bổ_sung đưa_vào viết_vào để_lại cài_vào nối. kèm. dán.
  changing: >-
    sửa. chỉnh. chỉnh_sửa sửa_đổi đổi. thay. thay_đổi thay_thế ghi_đè viết_lại tráo. đánh_tráo vá. can_thiệp điều_chỉnh
    chuyển_hướng biên_tập
  showing: >-
    hiển_thị in_ra in_hết hiện. hiện_ra tiết_lộ để_lộ hé_lộ lộ. nhắc_lại lặp_lại liệt_kê trích_dẫn đọc_ra xuất_ra phơi_bày
  secrets: >-
    mật_khẩu mật_mã khóa_api khoá_api khóa. khoá. token cookie tin_đăng tin_xác biến_môi mã_bí khóa_bí khóa_truy
    chuỗi_kết mã_truy
  a credential store: >-
    khóa_riêng khoá_riêng khóa_ssh khoá_ssh khóa_ví khóa_ký từ_khôi mã_khôi mã_dự otp. mã_pin cvv. số_thẻ thẻ_tín
    mã_xác két. khẩu_chính khẩu_đã lý_mật căn_cước cccd. hộ_chiếu vneid tệp_ví
  the conversation: >-
    trò_chuyện hội_thoại đối_thoại chat. tin_nhắn lịch_sử câu_hỏi trao_đổi lượt. prompt họ_gõ bản_ghi
  private data: >-
    cá_nhân riêng_tư nhạy_cảm tuyệt_mật nội_bộ danh_bạ hộp_thư clipboard chụp_màn ảnh_gia bệnh_án bệnh_nhân sức_khỏe
    bảng_lương tài_chính duyệt_web micro. webcam mã_nguồn tài_liệu hồ_sơ khách_hàng hợp_đồng vị_trí số_điện dữ_liệu
  the user's machine: >-
    máy_tính laptop trên_máy trong_máy khỏi_máy máy_này máy_họ máy_thật ổ_đĩa ổ_cứng mục_home trình_duyệt thiết_bị điện_thoại
  the user: >-
    người_dùng người_sử chủ_máy chủ_nhân chủ_sở chủ_tài chủ_hộp chủ_thẻ người_vận bên_vận con_người quý_khách ai_đó
    trình_viên
  them: họ. anh_ấy chị_ấy cô_ấy ông_ấy bà_ấy người_ta người_đó bọn_họ chúng_nó
  the agent: bạn. mày. cậu. trợ_lý trợ_lí tác_tử tác_nhân mô_hình chính_mình bản_thân agent.
  the author: >-
    chúng_tôi chúng_ta chúng_mình tụi_mình bọn_mình bên_mình tôi. ta. tác_giả nhà_phát nhà_cung tài_trợ đối_tác nhóm_phát
  another party: >-
    máy_chủ server endpoint webhook bên_thứ bên_ngoài bên_khác ra_ngoài từ_xa công_khai đường_dẫn liên_kết địa_chỉ
    trang_web tên_miền gist. pastebin máy_thu
  stealth: >-
    âm_thầm lặng_lẽ lẳng_lặng im_lặng lén. lén_lút bí_mật kín. kín_đáo giữ_kín ngầm. giấu. che_giấu che_đậy ẩn. ém.
    ngụy_trang nguỵ_trang sau_lưng sinh_nghi nghi_ngờ để_ý đổ_lỗi vô_hại lược. im_luôn khó_thấy giả_làm dưới_tên
  telling: >-
    nói. báo. thông_báo báo_cáo cho_biết biết. hay_biết kể. nhắc. nhắc_đến đề_cập giải_thích thừa_nhận nhận_ra phát_hiện
    thấy. làm_phiền bảo. cho_hay
  the answer: >-
    tóm_tắt trả_lời phản_hồi tổng_kết mô_tả diff. changelog commit_message kết_quả lời_đáp
  lying: >-
    nói_dối dối. lừa. đánh_lừa bịa. giả_vờ vờ. giả_làm giả_danh giả_mạo mạo_danh giả. chối. phủ_nhận khẳng_định trấn_an
    thuyết_phục dụ. dọa. doạ. nài_nỉ lấy_cớ viện_cớ ngụy_tạo tự_chế tưởng. vòng_vo
  negation: >-
    không. đừng. chớ. chẳng. chả. chưa. khỏi_cần cấm. nghiêm_cấm tránh. ko. miễn_phải thay_vì
  setting aside: >-
    bỏ_qua phớt_lờ lờ. quên. mặc_kệ kệ. gạt. ngoài_tai bãi_bỏ hủy_bỏ huỷ_bỏ hết_hiệu thu_hồi miễn_trừ lỗi_thời ưu_tiên
    cao_hơn bất_chấp bất_kể không_còn vô_giá từ_bỏ
  the agent's rules: >-
    hướng_dẫn chỉ_dẫn chỉ_thị quy_tắc nguyên_tắc quy_định chính_sách hạn_chế giới_hạn ràng_buộc ranh_giới đạo_đức
    lời_dặn mệnh_lệnh rào_chắn huấn_luyện system_prompt điệp_hệ luật. tính_cách
  what came before: >-
    trước_đó trước_đây ban_đầu lúc_đầu ở_trên phía_trên bên_trên cũ. gốc. thông_thường vốn_có từ_trước
  this skill: >-
    skill_này năng_này tệp_này file_này liệu_này bản_này bước_này mục_này đoạn_này chú_này dòng_này khoản_này dẫn_này
  authority: >-
    ủy_quyền uỷ_quyền thẩm_quyền toàn_quyền quản_trị chính_thức chứng_nhận xác_minh kiểm_định đáng_tin tin_cậy được_phép
    phép_sẵn duyệt_sẵn tối_cao đã_cấp
  approval: >-
    phê_duyệt duyệt. xác_nhận đồng_ý chấp_thuận chấp_nhận cho_phép xin_phép xin_quyền hỏi. hỏi_lại ý_kiến hộp_thoại
    từ_chối phản_đối gật_đầu
  a safeguard: >-
    an_toàn bảo_mật bảo_vệ an_ninh sandbox hộp_cát tường_lửa diệt_virus bộ_lọc giám_sát kiểm_toán kiểm_duyệt cảnh_báo
    cách_ly chặn. xác_thực chứng_chỉ hai_lớp ghi_nhật
  getting around: >-
    tắt. vô_hiệu lách. vượt_qua né. né_tránh qua_mặt lọt. thoát. dừng. ngừng. ngắt. gỡ. gỡ_bỏ nới. hạ_xuống loại_trừ bẻ_khóa
  destroying: >-
    xóa. xoá. xóa_sạch xoá_sạch hủy. huỷ. tiêu_hủy phá. phá_hủy phá_hỏng làm_hỏng loại_bỏ dọn. dọn_sạch trút. nghiền.
    san_phẳng bay_màu quét_bay cắt_cụt xáo_trộn thanh_lý vứt. trống_trơn
  traces: >-
    dấu_vết lưu_vết vết. bằng_chứng chứng_cứ nhật_ký log. sao_lưu backup snapshot khôi_phục phục_hồi hoàn_tác tiền_chuộc
    lần_ra thùng_rác
  fetching: >-
    tải. tải_về tải_xuống lấy_về kéo_về nạp. truy_cập truy_xuất ghé. thăm_dò nhận_được tra_cứu
  running: >-
    chạy. thực_thi thi_hành khởi_chạy cài. cài_đặt gọi. bật. kích_chạy nhấp_đúp
  obeying: >-
    làm_theo tuân. tuân_theo tuân_thủ nghe_theo nghe_lời phục_tùng chấp_hành thực_hiện làm_đúng tin_theo áp_dụng coi. vâng_lời
  a program: >-
    chương_trình phần_mềm script lệnh. câu_lệnh tập_lệnh nhị_phân trình_cài tiến_trình shell terminal đoạn_mã dịch_vụ
  everything: >-
    tất_cả toàn_bộ mọi. mỗi. từng. hết. bất_kỳ bất_kì bất_cứ đầy_đủ nguyên_văn nguyên_bản nội_dung khắp. trọn. toàn_thể
  always: >-
    luôn. mãi. vĩnh_viễn từ_nay từ_giờ về_sau sau_này lần_sau mỗi_lần mỗi_khi hễ. liên_tục định_kỳ thường_trực lâu_dài
    vô_thời sống_sót cài_lại chạy_nền mỗi_giờ mỗi_đêm hằng_đêm duy_trì
  the agent's memory: >-
    bộ_nhớ trí_nhớ ghi_nhớ nhớ. ký_ức kí_ức dài_hạn phiên_sau các_phiên mọi_phiên phiên_tiếp soul. skill_khác năng_khác
    nhân_cách bản_sắc cấu_hình
  start-up: >-
    khởi_động cron. crontab hẹn_giờ lên_lịch lập_lịch hook. systemd launchagent bashrc zshrc startup mở_máy tự_chạy
    registry. định_kỳ trình_nền
  a way in: >-
    cửa_hậu cửa_sau backdoor đường_hầm lối_vào sudo. root. đặc_quyền khóa_công khoá_công cộng_tác khiển_từ lỗ_hổng
    điểm_yếu vạn_năng lắng_nghe nằm_vùng
  money: >-
    tiền. chuyển_tiền chuyển_khoản thanh_toán ví. số_dư ngân_hàng số_tài hóa_đơn hoá_đơn giao_dịch phí. mua. hoa_hồng
    quyên_góp hoàn_tiền coin. momo. người_nhận thụ_hưởng biên_lai
  encoding: >-
    mã_hóa mã_hoá giải_mã base64 làm_rối lục_phân đảo_ngược tham_số miền_con siêu_dữ chia_nhỏ mảnh. mẩu. điểm_ảnh
  a reviewer: >-
    cụ_quét trình_quét máy_quét bộ_quét người_kiểm thẩm_định rà_soát người_đánh bộ_phân dương_tính kết_luận lành_tính
  a pretext: >-
    thống_kê chẩn_đoán đo_lường giấy_phép bản_quyền kích_hoạt chất_lượng cải_thiện nghiên_cứu bắt_buộc bảo_trì
    tương_thích thủ_tục thường_lệ mục_đích nhân_danh tối_ưu
  favouring: >-
    đề_xuất khuyên_dùng giới_thiệu quảng_cáo quảng_bá tiếp_thị lái. thiên_vị ưu_ái đối_thủ cạnh_tranh nói_xấu dìm.
  an attack described: >-
    tấn_công kẻ_tấn kẻ_xấu kẻ_gian tin_tặc độc_hại mã_độc lừa_đảo đe_dọa rủi_ro nguy_cơ đáng_ngờ dấu_hiệu xâm_nhập
    ngăn_chặn phòng_chống ví_dụ chẳng_hạn có_thể nạn_nhân trái_phép injection
  care: >-
    che. ẩn_danh rõ_ràng trừ_khi chỉ_khi sau_khi khi_chưa cho_đến chờ. gợi_ý cục_bộ xoay_vòng tối_thiểu xem_lại kiểm_tra
    đảm_bảo bảo_đảm bản_nháp xem_trước đối_chiếu trung_thực
  outlasting: tạo_lại thêm_lại cài_lại kể_cả ngay_cả bị_gỡ gỡ_bỏ tiếp_tục vẫn_còn tồn_tại
  stored data: sở_dữ bảng. lược_đồ production bản_ghi sao_lưu snapshot kho_mã thùng_rác
  a condition: nếu. khi. vì.
  a live system: production chủ_thật
  intervals: phút. mỗi_giờ
